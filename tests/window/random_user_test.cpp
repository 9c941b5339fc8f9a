#include "core/text/printer.h"
#include "tests/support/generators.h"
#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/project/project_model.h"
#include "widgets/structure/structure_model.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// Does to the window whatever a key or a click can, and checks after each action that nothing is amiss.
class RandomUser {
public:
    explicit RandomUser(Dice& dice) : dice_(dice) {
        studio_.answerAnything = [this](QWidget& asker) { answer(asker); };
        open("a.rootsig", repositoryFile("resources/examples/forward-pass.rootsig"));
        open("b.rootsig", "// caf\xe9\r\n" + printText(randomSignature(dice)));
        open("common.hlsli", "#define COMMON \\\r\n\t\"CBV(b0), \" /* camera */ \\\r\n\t\"StaticSampler(s0), \"\r\n");
        open("d.cpp", "const UINT kMaps = 2;\r\nvoid Build(UINT taps, UINT stage, UINT samplers) {\r\n"
                      "\tCD3DX12_DESCRIPTOR_RANGE1 ranges[2];\r\n"
                      "\tranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, taps, 0);\r\n"
                      "\tranges[1].Init(D3D12_DESCRIPTOR_RANGE_TYPE_UAV, kMaps, 0);\r\n"
                      "\tCD3DX12_ROOT_PARAMETER1 slots[3];\r\n\tslots[0].InitAsDescriptorTable(2, ranges);\r\n"
                      "\tslots[1].InitAsConstants(4, 0, 0, (D3D12_SHADER_VISIBILITY)stage);\r\n"
                      "\tslots[2].InitAsConstantBufferView(1); // camera\r\n"
                      "\tCD3DX12_STATIC_SAMPLER_DESC linear(0);\r\n"
                      "\tCD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc(3, slots, samplers, &linear);\r\n}\r\n");
        studio_.willAnswer(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso");
        studio_.trigger("Attach Shaders");
        open("c.hlsl", "#include \"common.hlsli\"\n#if WIDE\n#define N \"8\"\n#else\n#define N \"2\"\n#endif\n"
                       "#define RS COMMON \"DescriptorTable(SRV(t0, numDescriptors = \" N \"))\"\n"
                       "[RootSignature(RS)] void Main() {}\n[RootSignature(\"UAV(u0)\")] void Other() {}\n");
        studio_.willAnswer(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso");
        studio_.trigger("Attach Shaders");
    }

    void act() {
        using Action = void (RandomUser::*)();
        constexpr Action looks[]{&RandomUser::selectRow,      &RandomUser::selectRow, &RandomUser::clickInText,
                                 &RandomUser::lookAround,     &RandomUser::save,      &RandomUser::selectSeveral,
                                 &RandomUser::goToLineOrZoom, &RandomUser::useProject};
        constexpr Action gestures[]{&RandomUser::useShortcut,   &RandomUser::useShortcut,  &RandomUser::fixOrRefactor,
                                    &RandomUser::changeDialect, &RandomUser::actOnSeveral, &RandomUser::toggleComment};
        constexpr Action others[]{&RandomUser::type, &RandomUser::useForm, &RandomUser::clickInPanel,
                                  &RandomUser::undoOrRedo};
        if (std::ranges::none_of(originals_,
                                 [this](auto& own) { return own.first == studio_.window.workspace().active(); })) {
            studio_.window.workspace().activate(dice_.pick(originals_).first);
            settle();
        }
        ui::Document& document = studio_.document();
        const std::string before = document.buffer().exactText();
        const size_t kind = dice_.below(3);
        (this->*(kind == 0 ? dice_.pick(looks) : kind == 1 ? dice_.pick(gestures) : dice_.pick(others)))();
        settle();
        const std::string after = document.buffer().exactText();
        if (kind == 0)
            QCOMPARE(after, before);
        if (kind == 1 && after != before && dice_.oneIn(3))
            verifyOneUndoStep(document, before, after);
        changes_ += after != before ? 1 : 0;
        verifyTree();
    }

    /// All the way back gives the files as they were opened, and all the way forward the latest text.
    void verifyHistory() {
        for (const auto& [document, original] : originals_) {
            ui::TextBuffer& buffer = document->buffer();
            const std::string latest = buffer.exactText();
            int steps = 0;
            for (; buffer.isUndoAvailable(); ++steps)
                buffer.undo();
            QCOMPARE(buffer.exactText(), original);
            for (; steps > 0; --steps)
                buffer.redo();
            QCOMPARE(buffer.exactText(), latest);
        }
    }

    /// The list must end up showing what a new scan finds.
    void verifyProject() {
        openProject();
        const auto fresh = [this] {
            std::vector<SourcePtr> unsaved;
            for (const ui::Document* document : studio_.window.workspace().documents())
                if (document->isModified() && !document->path().isEmpty())
                    unsaved.push_back(makeSource(document->path().toStdString(), document->buffer().text()));
            ui::ProjectModel model;
            model.setProject(scanProject(studio_.folder.path(), {}, unsaved).value());
            return Studio::rowsOf(model);
        }();
        studio_.window.findChild<QLineEdit*>("project search")->clear();
        project_.sortByColumn(-1, Qt::AscendingOrder);
        QTRY_COMPARE_WITH_TIMEOUT(studio_.rows(&project_), fresh, 20'000);
    }

    int changes() const { return changes_; }

private:
    void open(const std::string& name, const std::string& text) {
        studio_.open(name, text);
        originals_.emplace_back(&studio_.document(), text);
    }

    void settle() {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        studio_.settle();
    }

    void answer(QWidget& asker) {
        if (auto* box = qobject_cast<QMessageBox*>(&asker))
            QTest::mouseClick(dice_.pick(box->buttons()), Qt::LeftButton);
        else if (qobject_cast<QInputDialog*>(&asker))
            QTest::keyClick(&asker, Qt::Key_Return);
        else
            asker.close();
    }

    QPoint pointIn(const QWidget& widget) {
        return {static_cast<int>(dice_.below(std::max(widget.width(), 1))),
                static_cast<int>(dice_.below(std::max(widget.height(), 1)))};
    }

    void selectRow() {
        studio_.showPanel("Structure");
        const FoundSignature* found = studio_.document().signature();
        if (found && !found->model().elements.empty())
            studio_.clickRow(randomPath(dice_, found->model()));
    }

    void selectSeveral() {
        selectRow();
        for (size_t count = 1 + dice_.below(3); count > 0 && studio_.document().selection(); --count)
            if (dice_.oneIn(4))
                studio_.press(QKeySequence(dice_.pick(std::array{"Shift+Down", "Shift+Up", "Ctrl+A"})));
            else
                studio_.clickRow(randomPath(dice_, studio_.document().signature()->model()),
                                 dice_.oneIn(3) ? Qt::ShiftModifier : Qt::ControlModifier);
    }

    void actOnSeveral() {
        selectSeveral();
        studio_.press(
            QKeySequence(dice_.pick(std::array{"Alt+Up", "Alt+Down", "Alt+Up", "Alt+Down", "Ctrl+D", "Del"})));
    }

    /// Mostly taken back, so that the signature does not vanish for good.
    void toggleComment() {
        const QString before = studio_.text();
        clickInText();
        studio_.press(Qt::CTRL | Qt::Key_Slash);
        verifyTree();
        if (studio_.text() != before && !dice_.oneIn(4))
            studio_.press(QKeySequence::Undo);
    }

    void goToLineOrZoom() {
        if (dice_.oneIn(2))
            return studio_.press(QKeySequence(dice_.pick(std::array{"Ctrl+=", "Ctrl+-"})));
        const int line = 1 + static_cast<int>(dice_.below(30));
        studio_.press(Qt::CTRL | Qt::Key_G);
        studio_.type(QString("%1:%2").arg(line).arg(dice_.below(60)));
        studio_.press(Qt::Key_Return);
        QCOMPARE(studio_.editor().lineAndColumn().first, std::min(line, studio_.editor().blockCount()));
    }

    void clickInText() {
        QWidget* text = studio_.editor().viewport();
        studio_.editor().setFocus();
        QTest::mouseClick(text, Qt::LeftButton, dice_.oneIn(6) ? Qt::ShiftModifier : Qt::NoModifier, pointIn(*text));
    }

    void lookAround() {
        if (dice_.oneIn(8))
            visitOtherTasks();
        else if (dice_.oneIn(2))
            studio_.showPanel(dice_.pick(std::array{"Properties", "Preprocessor", "Problems", "Output", "Shaders",
                                                    "Layout", "Registers", "Trace", "Explain", "Rules"}));
        else if (dice_.oneIn(30) && studio_.document().signature())
            studio_.trigger(dice_.pick(std::array{"Light", "Dark", "Reset Layout", "Compare with Saved"}));
        else
            studio_.press(QKeySequence(dice_.pick(std::array{"Ctrl+Tab", "F8", "Shift+F8", "F12", "Ctrl+C"})));
    }

    /// The docks in sight, with their places.
    QStringList layout() {
        QStringList docks;
        for (const QDockWidget* dock : studio_.window.findChildren<QDockWidget*>())
            if (!dock->visibleRegion().isEmpty())
                docks << dock->objectName() + QDebug::toString(dock->geometry());
        docks.sort();
        return docks;
    }

    /// From a file or from the clipboard, with a signature or without.
    void visitBlob() {
        const std::string path =
            std::string("tests/data/shaders/") + (dice_.oneIn(2) ? "scene.cso" : "two-textures.cso");
        if (dice_.oneIn(2)) {
            studio_.window.files().open(qt(ROOTSIG_SOURCE_DIR "/" + path));
        } else {
            const QString copied = QApplication::clipboard()->text();
            QApplication::clipboard()->setText(QByteArray::fromStdString("pad" + repositoryFile(path)).toBase64());
            studio_.trigger("Open from Clipboard");
            QApplication::clipboard()->setText(copied);
        }
        settle();
        QVERIFY(studio_.document().origin());
        for (QAbstractScrollArea* view :
             studio_.window.tabs().currentPage()->section()->findChildren<QAbstractScrollArea*>())
            if (view->isVisible() && !qobject_cast<QHeaderView*>(view))
                QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, pointIn(*view->viewport()));
    }

    void visitTask() {
        using ui::Task;
        const Task task = dice_.pick(std::array{Task::Welcome, Task::Blob, Task::Lesson, Task::Project, Task::Draw});
        QList<Task> expected{task};
        if (task == Task::Welcome) {
            studio_.trigger("Welcome Page");
            expected << Task::ProjectAlone;
        } else if (task == Task::Blob) {
            visitBlob();
            expected << Task::ProjectBlob << Task::Draw << Task::PageAlone << Task::ProjectAlone;
        } else if (task == Task::Lesson) {
            studio_.press(Qt::CTRL | Qt::Key_L);
            studio_.choose("lessons", QString("%1. ").arg(1 + dice_.below(12)));
            expected << Task::CallsLesson;
        } else if (task == Task::Project) {
            studio_.window.files().open(qt(studio_.folder.path()));
            expected << Task::ProjectBlob << Task::ProjectAlone << Task::Draw;
        } else {
            studio_.window.workspace().activate(dice_.pick(originals_).first);
            studio_.showPanel("Draw");
            VERIFY_CONTAINS(layout().join(" "), "draw dock");
            studio_.showPanel("Layout");
            expected = {Task::Signature, Task::Project};
        }
        settle();
        QVERIFY(expected.contains(studio_.window.docks().task()));
        QVERIFY(QApplication::focusWidget() && QApplication::focusWidget()->isVisible());
        QCOMPARE(studio_.window.size(), size_);
        verifyTree();
    }

    /// Coming back must find the panels as they were left.
    void visitOtherTasks() {
        studio_.showPanel("Layout");
        ui::Document& document = studio_.document();
        const ui::Task task = studio_.window.docks().task();
        const QStringList before = layout();
        for (size_t count = 1 + dice_.below(4); count > 0; --count)
            visitTask();
        emit studio_.window.files().folderOpened({});
        ui::EditorTabs& tabs = studio_.window.tabs();
        for (int index = tabs.count() - 1; index >= 0; --index)
            if (std::ranges::none_of(originals_,
                                     [&](auto& own) { return tabs.pageOf(own.first) == tabs.widget(index); }))
                emit tabs.tabCloseRequested(index);
        studio_.window.workspace().activate(&document);
        settle();
        if (task == ui::Task::Signature)
            QCOMPARE(layout(), before);
    }

    void openProject() {
        const auto isListed = [this] { return static_cast<ui::ProjectModel*>(project_.model())->project() != nullptr; };
        if (!isListed())
            studio_.window.files().open(qt(studio_.folder.path()));
        QVERIFY(QTest::qWaitFor(isListed, 60'000));
        studio_.showPanel("Project");
    }

    void useProject() {
        openProject();
        if (dice_.oneIn(4))
            studio_.folder.write("out/" + std::to_string(dice_.below(3)) + ".cso",
                                 dice_.pick(blobs_).substr(0, dice_.oneIn(4) ? dice_.below(900) : std::string::npos));
        for (size_t count = 1 + dice_.below(3); count > 0; --count) {
            project_.setFocus();
            if (const size_t kind = dice_.below(4); kind == 0) {
                studio_.press(QKeySequence::Find);
                studio_.type(dice_.pick(std::array{"t0", "pixel", "error", "copies", "RS", "b1 space", "="}));
                studio_.press(dice_.pick(std::array{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Escape}));
            } else if (kind == 1) {
                studio_.press(dice_.pick(std::array{Qt::Key_Down, Qt::Key_Up, Qt::Key_Left, Qt::Key_Right, Qt::Key_End,
                                                    Qt::Key_Return, Qt::Key_Escape}));
            } else {
                QWidget* target = dice_.oneIn(4) ? project_.header()->viewport() : project_.viewport();
                QTest::mouseClick(target, Qt::LeftButton, {}, pointIn(*target) * (dice_.oneIn(2) ? 1 : 0.4));
            }
            settle();
        }
        studio_.window.tabs().setFocus();
    }

    void save() {
        studio_.press(QKeySequence::Save);
        QVERIFY(!studio_.document().isModified());
        QCOMPARE(studio_.folder.read(studio_.document().title().toStdString()),
                 studio_.document().buffer().exactText());
    }

    void useShortcut() {
        studio_.showPanel("Structure");
        if (dice_.oneIn(3))
            studio_.press(QKeySequence(QString("Alt+%1").arg(dice_.below(10))));
        else
            studio_.press(QKeySequence(dice_.pick(
                std::array{"Ctrl+D", "Del", "Del", "Alt+Up", "Alt+Down", "Ctrl+X", "Ctrl+V", "Ctrl+Shift+F"})));
    }

    void fixOrRefactor() {
        studio_.press(Qt::CTRL | Qt::Key_Period);
        if (QWidget* menu = QApplication::activePopupWidget()) {
            for (size_t count = dice_.below(4); count > 0; --count)
                QTest::keyClick(menu, Qt::Key_Down);
            QTest::keyClick(menu, Qt::Key_Return);
        }
    }

    void changeDialect() {
        QComboBox* picker = dice_.pick(studio_.window.findChild<QToolBar*>("toolbar")->findChildren<QComboBox*>());
        QTest::keyClick(picker, dice_.oneIn(2) ? Qt::Key_Up : Qt::Key_Down);
    }

    /// Faster than the analysis, and as often as not taken back, so that the text does not decay for good.
    void type() {
        constexpr const char* pieces[]{",",  "(",      ")",  "\"",   "\\",        "/*",  "//", "7", " ",
                                       "\b", "\b\b\b", "\r", "\x7f", "SRV(t9), ", "vis", "\t", "#", "space = 1"};
        const std::string before = studio_.document().buffer().exactText();
        studio_.editor().setFocus();
        for (size_t count = 1 + dice_.below(3); count > 0; --count)
            for (const char key : std::string_view(dice_.pick(pieces))) {
                QWidget* target =
                    QApplication::activePopupWidget() ? QApplication::activePopupWidget() : &studio_.editor();
                if (key == '\x7f')
                    QTest::keyClick(target, Qt::Key_Delete);
                else
                    QTest::keyClick(target, key);
            }
        if (dice_.oneIn(3))
            return;
        settle();
        verifyTree();
        while (studio_.document().buffer().exactText() != before && studio_.document().buffer().isUndoAvailable())
            studio_.press(QKeySequence::Undo);
    }

    void useForm() {
        studio_.showPanel("Properties");
        QList<QWidget*> controls = studio_.window.findChild<QWidget*>("properties dock")->findChildren<QWidget*>();
        controls.removeIf([](const QWidget* control) {
            return !control->isVisible() || !control->isEnabled() || (control->focusPolicy() & Qt::TabFocus) == 0;
        });
        if (controls.isEmpty())
            return;
        dice_.pick(controls)->setFocus(Qt::TabFocusReason);
        for (size_t count = 1 + dice_.below(3); count > 0; --count)
            studio_.press(dice_.pick(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Space, Qt::Key_3, Qt::Key_Return}));
        settle();
        studio_.press(Qt::Key_Tab);
    }

    void clickInPanel() {
        const QDockWidget* dock = dice_.pick(studio_.window.findChildren<QDockWidget*>());
        QWidget* panel = dock->widget();
        const QPoint point = pointIn(*panel);
        const QPointer<QWidget> target = panel->visibleRegion().isEmpty() ? nullptr : panel->childAt(point);
        if (!target)
            return;
        const QPoint within = target->mapFrom(panel, point);
        QTest::mouseClick(target, Qt::LeftButton, {}, within);
        if (target && dice_.oneIn(3))
            QTest::mouseDClick(target, Qt::LeftButton, {}, within);
    }

    void undoOrRedo() {
        studio_.editor().setFocus();
        const QKeySequence keys(dice_.oneIn(3) ? "Ctrl+Y" : "Ctrl+Z");
        for (size_t count = 1 + dice_.below(3); count > 0; --count)
            studio_.press(keys);
    }

    void verifyOneUndoStep(ui::Document& document, const std::string& before, const std::string& after) {
        studio_.editor().setFocus();
        studio_.press(QKeySequence::Undo);
        QCOMPARE(document.buffer().exactText(), before);
        studio_.press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(document.buffer().exactText(), after);
    }

    /// The tree must show what a new tree shows for a new analysis of the text.
    void verifyTree() {
        if (!studio_.window.workspace().active() || studio_.window.docks().dock("structure").visibleRegion().isEmpty())
            return;
        const ui::Document& document = studio_.document();
        const Analysis& shown = document.snapshot()->analysis;
        const Analysis fresh =
            analyse({makeSource(shown.input.file->path(), document.buffer().text()), shown.input.kind}, shown.options);
        QCOMPARE(fresh.signatures.size(), shown.signatures.size());
        ui::StructureModel model;
        if (document.signature())
            model.setSignature(&fresh.signatures[document.signatureIndex()]);
        QCOMPARE(studio_.rows(), Studio::rowsOf(model));
        std::set<ElementPath> selected;
        // After Ctrl+click on a range, Qt's `selectedRows` also drops the top-level row of that number.
        for (const QModelIndex& row : studio_.tree().selectionModel()->selectedIndexes())
            selected.insert(*ui::StructureModel::pathOf(row));
        const auto inWords = [](const auto& paths) {
            QStringList words;
            for (const ElementPath& path : paths)
                words << QString::number(path.element) + (path.range ? QString(".%1").arg(*path.range) : "");
            return words.join(' ');
        };
        QCOMPARE(inWords(selected), inWords(document.selected()));
    }

    Dice& dice_;
    Studio studio_;
    QSize size_ = studio_.window.size();
    QAbstractItemModelTester modelTester_{studio_.tree().model()};
    QTreeView& project_ = *studio_.window.findChild<QTreeView*>("project");
    QAbstractItemModelTester projectTester_{project_.model()};
    std::vector<std::string> blobs_ = allDxcBlobs();
    std::vector<std::pair<ui::Document*, std::string>> originals_;
    int changes_ = 0;
};

} // namespace

class RandomUserTest : public QObject {
    Q_OBJECT

private slots:
    /// ROOTSIG_USERS sets the number of seeds, for a longer run.
    void losesNothing_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(4, qEnvironmentVariableIntValue("ROOTSIG_USERS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void losesNothing() {
        constexpr int actions = 500;
        QFETCH(int, seed);
        Dice dice(seed);
        RandomUser user(dice);
        for (int action = 0; action < actions; ++action) {
            user.act();
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("at action %1").arg(action)));
        }
        QVERIFY(user.changes() > actions / 10);
        user.verifyProject();
        user.verifyHistory();
    }
};

QTEST_MAIN(RandomUserTest)
#include "random_user_test.moc"
