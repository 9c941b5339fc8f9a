#include "tests/support/contrast.h"
#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/common/theme.h"
#include "widgets/learn/course.h"
#include "widgets/pictures/scene_view.h"
#include "widgets/structure/structure_model.h"

#include <QtWidgets>

namespace rootsig::test {
namespace {

using ui::Task;

constexpr std::string_view sample = "CBV(b0), // camera\n"
                                    "RootConstants(num32BitConstants = 4, b1), // tint\n"
                                    "DescriptorTable(SRV(t0, numDescriptors = 3), UAV(u2))\n";
constexpr const char* sceneBlob = ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso";

QDockWidget& dockOf(Studio& studio, const QString& id) {
    return studio.window.docks().dock(id);
}

/// The ids of the docks that can be seen, in alphabetical order.
QString inSight(Studio& studio) {
    studio.settle();
    QStringList ids;
    for (const QDockWidget* dock : studio.window.findChildren<QDockWidget*>())
        if (!dock->visibleRegion().isEmpty())
            ids << dock->objectName().remove(" dock");
    ids.sort();
    return ids.join(", ");
}

/// Qt 6.12 shows tab bars once its animations are deleted, which only the main loop does by itself.
void awaitTabBars() {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void clickTab(Studio& studio, const QString& title) {
    awaitTabBars();
    for (QTabBar* bar : studio.window.findChildren<QTabBar*>())
        for (int index = 0; index < bar->count(); ++index)
            if (!bar->visibleRegion().isEmpty() && bar->tabText(index) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
                return studio.settle();
            }
    qFatal("no tab says '%s'", qPrintable(title));
}

QString wordsOf(const ui::SceneView& view) {
    QStringList words;
    for (const picture::Label& label : view.scene().labels)
        words << qt(label.text);
    return words.join(' ');
}

/// 1920x1080 at 200%, less a title bar and a task bar.
constexpr QSize smallest(960, 470);

/// One for each dock in front of others, and none left over from an earlier layout.
void verifyTabBars(const QMainWindow& window) {
    awaitTabBars();
    const auto isInSight = [&](const QWidget* widget) {
        return widget->isVisible() && widget->geometry().intersects(window.rect());
    };
    const auto coversOthers = [&](QDockWidget* dock) {
        return isInSight(dock) && std::ranges::any_of(window.tabifiedDockWidgets(dock), &QWidget::isVisible);
    };
    QCOMPARE(std::ranges::count_if(window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly), isInSight),
             std::ranges::count_if(window.findChildren<QDockWidget*>(), coversOthers));
}

void verifyFits(Studio& studio, Task task) {
    studio.settle();
    verifyTabBars(studio.window);
    QCOMPARE(studio.window.docks().task(), task);
    const QSize least = studio.window.minimumSizeHint();
    QVERIFY2(least.width() <= smallest.width() && least.height() <= smallest.height(),
             qPrintable(QString("task %1 needs %2x%3").arg(int(task)).arg(least.width()).arg(least.height())));
    QCOMPARE(studio.window.size(), smallest);
    // The page does not count towards the window's minimum.
    if (const QWidget* page = studio.window.tabs().currentWidget())
        QVERIFY2(page->minimumSizeHint().boundedTo(page->size()) == page->minimumSizeHint(),
                 qPrintable(QString("task %1 squeezes its page").arg(int(task))));
}

void verifyContrast(const QList<QColor>& inks, const QList<QColor>& grounds) {
    for (const QColor& ink : inks)
        for (const QColor& ground : grounds)
            QVERIFY2(ink.alpha() == 255 && ground.alpha() == 255 &&
                         contrastOf(ink.rgb(), ground.rgb()) >= leastContrast,
                     qPrintable(ink.name(QColor::HexArgb) + " on " + ground.name(QColor::HexArgb)));
}

/// Tints of all hues, weak and strong.
QList<QColor> tints() {
    QList<QColor> all;
    for (int hue = 0; hue < 360; hue += 30)
        for (const int lightness : {0, 80, 160, 255})
            for (const float share : {0.05F, 0.2F, 0.5F, 1.0F})
                all << ui::tinted(QColor::fromHsl(hue, 255, lightness), share);
    return all;
}

} // namespace

class ArrangementsTest : public QObject {
    Q_OBJECT

private slots:
    void eachTaskHasItsOwnPanels() {
        Studio studio;
        studio.open("a.rootsig", sample);
        const QString forSignature = "layout, problems, properties, structure";
        QCOMPARE(inSight(studio), forSignature);
        studio.trigger("Compare with Saved");
        QCOMPARE(inSight(studio), "");
        studio.trigger("Welcome Page");
        QCOMPARE(inSight(studio), "");
        studio.window.files().open(sceneBlob);
        QCOMPARE(inSight(studio), "layout, structure");
        QVERIFY(studio.tree().model()->rowCount() > 0);
        studio.click(studio.find<QLabel>("problem count"));
        QCOMPARE(inSight(studio), "layout, problems, structure");
        studio.open("bare.cso", FxcShader().texture("albedo", 2).blob());
        QCOMPARE(inSight(studio), "");
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(inSight(studio), "layout, lesson, problems");
        QVERIFY(studio.editor().hasFocus());
        studio.choose("lessons", "8. ");
        QCOMPARE(inSight(studio), "lesson, lesson calls");
        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(inSight(studio), forSignature);
        VERIFY_CONTAINS(studio.rows(), "0 CBV b0");
        while (studio.window.tabs().count() > 0)
            studio.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(inSight(studio), "");
    }

    void aProjectKeepsItsListInPlace() {
        Studio studio;
        studio.trigger("Welcome Page");
        studio.window.files().open(qt(studio.folder.path()));
        QCOMPARE(inSight(studio), "folder");
        const QRect list = dockOf(studio, "folder").geometry();
        studio.open("a.rootsig", sample);
        QCOMPARE(inSight(studio), "folder, layout, problems, structure");
        QCOMPARE(dockOf(studio, "folder").geometry(), list);
        studio.open("bare.cso", FxcShader().texture("albedo", 2).blob());
        QCOMPARE(inSight(studio), "folder");
        QCOMPARE(dockOf(studio, "folder").geometry(), list);
        studio.window.files().open(sceneBlob);
        QCOMPARE(inSight(studio), "folder, layout, structure");
        QCOMPARE(dockOf(studio, "folder").geometry(), list);
        QCOMPARE(studio.window.tabs().tabText(studio.window.tabs().currentIndex()), "scene.cso");
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(inSight(studio), "layout, lesson, problems");
    }

    void drawTakesTheRoomAndGivesItBack() {
        Studio studio;
        studio.open("a.rootsig", sample);
        const int width = dockOf(studio, "layout").width();
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        QCOMPARE(inSight(studio), "draw");
        QVERIFY(dockOf(studio, "draw").width() > studio.window.width() / 2);
        QVERIFY(dockOf(studio, "draw").isAncestorOf(QApplication::focusWidget()));
        clickTab(studio, "Trace");
        QCOMPARE(inSight(studio), "problems, properties, structure, trace");
        QCOMPARE(dockOf(studio, "trace").width(), width);
        studio.showPanel("Draw");
        QCOMPARE(inSight(studio), "draw");
        dockOf(studio, "draw").close();
        QVERIFY(inSight(studio).contains("structure") && dockOf(studio, "draw").isHidden());
    }

    void layoutsAreRememberedApart() {
        const QString forSignature = "layout, output, structure";
        const QString forLesson = "lesson, problems, registers";
        {
            Studio studio;
            studio.open("a.rootsig", sample);
            studio.showPanel("Output");
            for (const char* id : {"properties", "preprocessor"})
                dockOf(studio, id).close();
            studio.press(Qt::CTRL | Qt::Key_L);
            clickTab(studio, "Registers");
            QCOMPARE(inSight(studio), forLesson);
            studio.press(Qt::CTRL | Qt::Key_Tab);
            QCOMPARE(inSight(studio), forSignature);
            studio.trigger("Welcome Page");
            QVERIFY(studio.window.close());
        }
        Studio studio(true);
        studio.open("a.rootsig", sample);
        QCOMPARE(inSight(studio), forSignature);
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(inSight(studio), forLesson);
        studio.trigger("Reset Layout");
        QCOMPARE(inSight(studio), "layout, lesson, problems");
        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(inSight(studio), forSignature);
    }

    void aMaximizedWindowStartsAgain() {
        {
            Studio studio;
            // As narrow as the next window, but too high for it.
            studio.window.resize(1100, 1300);
            studio.open("a.rootsig", sample);
            studio.trigger("Reset Layout");
            QVERIFY(studio.window.close());
        }
        QSettings().remove("window/geometry");
        ui::MainWindow window;
        QVERIFY(window.isMaximized());
        window.show();
        window.start({sceneBlob});
        QTRY_COMPARE(window.docks().task(), Task::Blob);
    }

    void theLayoutFollowsTheWindowsWidth() {
        Studio studio;
        studio.open("a.rootsig", sample);
        const QRect tree = dockOf(studio, "structure").geometry();
        const QSize wide = studio.window.size();
        studio.window.resize(smallest);
        QCOMPARE(inSight(studio), "problems, properties, structure");
        QVERIFY(studio.editor().width() > smallest.width() / 2);
        QVERIFY(studio.window.findChild<QToolBar*>("toolbar")
                    ->widgetForAction(studio.window.files().exportMenu()->menuAction())
                    ->isVisible());
        studio.window.resize(wide);
        QCOMPARE(inSight(studio), "layout, problems, properties, structure");
        QCOMPARE(dockOf(studio, "structure").geometry(), tree);
        studio.showPanel("Draw");
        studio.window.resize(smallest);
        QCOMPARE(inSight(studio), "draw");
    }

    void aFloatingPanelStaysWithItsTask() {
        Studio studio;
        studio.open("a.rootsig", sample);
        QDockWidget& picture = dockOf(studio, "layout");
        picture.setFloating(true);
        studio.settle();
        for (int round = 0; round < 2; ++round) {
            studio.trigger("Welcome Page");
            QVERIFY(!picture.isVisible());
            studio.trigger("Course");
            QVERIFY(picture.isVisible() && !picture.isFloating());
            studio.window.tabs().setCurrentIndex(0);
            studio.settle();
            QVERIFY(picture.isVisible() && picture.isFloating());
            VERIFY_CONTAINS(wordsOf(*studio.find<ui::SceneView>("layout")), "camera");
        }
    }

    void theLayoutOfAnEarlierReleaseIsTheSignatures() {
        forgetEverything();
        const QSettings old(ROOTSIG_SOURCE_DIR "/tests/data/stored-by-0.4.0/window.conf", QSettings::IniFormat);
        QSettings().setValue("window/state", old.value("window/state"));
        QSettings().setValue("layouts/lesson", QByteArray("damaged"));
        Studio studio(true);
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(inSight(studio), "layout, lesson, problems");
        studio.open("a.rootsig", sample);
        QCOMPARE(inSight(studio), "layout, output, properties, structure");
        QCOMPARE(dockOf(studio, "structure").width(), 247);
    }

    void everyTaskFitsASmallScreen() {
        Studio studio;
        studio.window.resize(smallest);
        // With all that lengthens the status bar.
        studio.open("a.rootsig", "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), CBV(b0), CBV(b0),\n"
                                 "RootConstants(num32BitConstants = 70, b1), DescriptorTable(SRV(t0, numDescriptors = "
                                 "unbounded)), StaticSampler(s0)");
        studio.trigger("Reset Layout");
        for (size_t element = 0; element < 6; ++element) {
            studio.clickRow({element});
            verifyFits(studio, Task::Signature);
        }
        for (const char* panel : {"Preprocessor", "Output", "Shaders", "Registers", "Trace", "Rules", "Lesson"}) {
            studio.showPanel(panel);
            verifyFits(studio, Task::Signature);
        }
        studio.open("a.hlsl", "#if WIDE\n#endif\n[RootSignature(\"CBV(b0)\")] void Main() {}\n");
        studio.showPanel("Preprocessor");
        verifyFits(studio, Task::Signature);
        QVERIFY(dockOf(studio, "preprocessor").height() < smallest.height() / 2);
        studio.showPanel("Draw");
        verifyFits(studio, Task::Draw);
        studio.showPanel("Layout");
        studio.trigger("Compare with Saved");
        verifyFits(studio, Task::Comparison);
        studio.window.files().open(sceneBlob);
        verifyFits(studio, Task::Blob);
        studio.open("bare.cso", FxcShader().texture("albedo", 2).blob());
        verifyFits(studio, Task::PageAlone);

        for (const char* name : {"b", "c", "d", "e"})
            studio.open(name + std::string(100, 'w') + ".rootsig", sample);
        studio.trigger("Welcome Page");
        verifyFits(studio, Task::Welcome);
        const QScrollArea& welcome = *studio.find<QScrollArea>("welcome");
        QCOMPARE(welcome.widget()->size(), welcome.maximumViewportSize());

        studio.press(Qt::CTRL | Qt::Key_L);
        for (const Lesson& lesson : ui::builtInLessons().lessons) {
            verifyFits(studio, lesson.hasCalls() ? Task::CallsLesson : Task::Lesson);
            if (lesson.hasCalls()) {
                const auto* calls = dockOf(studio, "lesson calls").findChild<QPlainTextEdit*>();
                QVERIFY(calls->viewport()->rect().intersects(calls->cursorRect()));
            }
            studio.clickButton("Next");
        }
        studio.open("a.rootsig", sample);
        studio.window.files().open(qt(studio.folder.path()));
        verifyFits(studio, Task::Project);
        studio.window.files().open(sceneBlob);
        verifyFits(studio, Task::ProjectAlone);
        studio.trigger("Welcome Page");
        verifyFits(studio, Task::ProjectAlone);
    }

    void aComparisonShowsBothSides() {
        Studio studio;
        studio.open("a.rootsig", sample);
        studio.putCursorAfter("Constants = 4");
        studio.type("0");
        studio.putCursorAfter("camera\n");
        studio.type("SRV(t9), ");
        studio.trigger("Compare with Saved");
        const ui::SceneView& before = *studio.find<ui::SceneView>("old picture");
        const ui::SceneView& after = *studio.find<ui::SceneView>("new picture");
        VERIFY_CONTAINS(wordsOf(before), "7 of 64 DWORDs");
        VERIFY_CONTAINS(wordsOf(after), "45 of 64 DWORDs");

        const picture::Rect area = before.scene().areasOf({1}).at(0);
        QTest::mouseClick(before.viewport(), Qt::LeftButton, {},
                          before.transform().map(QPointF(area.x + 3, area.y + 3)).toPoint());
        VERIFY_CONTAINS(studio.find<QTreeWidget>("diff")->currentItem()->text(1), "#2");
        QVERIFY(after.shownElement() == ElementPath{2});

        clickTab(studio, "Registers");
        QVERIFY(wordsOf(after).contains("t9") && !wordsOf(before).contains("t9"));
        clickTab(studio, "Structure");
        const QTreeView* tree = studio.find<QTreeView>("new structure");
        VERIFY_CONTAINS(studio.rows(tree), "1 SRV t9");
        VERIFY_CONTAINS(studio.rows(studio.find<QTreeView>("old structure")), "1 Constants b1");
        QVERIFY(ui::StructureModel::pathOf(tree->currentIndex()) == ElementPath{2});

        studio.willAnswer("Discard");
        emit studio.window.tabs().tabCloseRequested(0);
        QCOMPARE(inSight(studio), "");
        clickTab(studio, "Layout");
        VERIFY_CONTAINS(after.placeholder(), "no signature");
    }

    void welcomeListsRecentFiles() {
        Studio studio;
        studio.open("R&D <b>.rootsig", sample);
        studio.press(Qt::CTRL | Qt::Key_W);
        studio.trigger("Welcome Page");
        studio.open("later.rootsig", "CBV(b7)");
        studio.press(Qt::CTRL | Qt::Key_W);
        studio.clickButton("later.rootsig");
        QCOMPARE(studio.text(), "CBV(b7)");
        studio.trigger("Welcome Page");
        studio.clickButton("RD <b>.rootsig");
        QCOMPARE(studio.text(), qt(sample));
    }

    void theMeterHasThePicturesColours() {
        Studio studio;
        studio.open("a.rootsig", "RootConstants(num32BitConstants = 8, b0), CBV(b1), DescriptorTable(SRV(t0))\n\n");
        studio.press(Qt::CTRL | Qt::Key_End);
        for (const auto& [name, theme] : {std::pair("Light", picture::Theme::Light), {"Dark", picture::Theme::Dark}}) {
            studio.trigger(name);
            const QImage meter = studio.find<QWidget>("meter")->grab().toImage();
            using enum picture::Role;
            // Two pixels a DWORD, after one of frame.
            for (const auto& [x, role] : {std::pair(8, Constants), {19, Descriptor}, {22, Table}})
                QCOMPARE(meter.pixelColor(x, meter.height() / 2), QColor(coloursOf(role, theme).stroke));
        }
    }

    void allTextHasEnoughContrast_data() {
        QTest::addColumn<QString>("theme");
        for (const char* theme : {"System", "Light", "Dark"})
            QTest::newRow(theme) << theme;
    }

    void allTextHasEnoughContrast() {
        QFETCH(QString, theme);
        Studio studio;
        studio.trigger(theme);
        const QPalette palette = studio.window.palette();
        for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive}) {
            const auto colors = [&](std::initializer_list<QPalette::ColorRole> roles) {
                QList<QColor> found;
                for (const QPalette::ColorRole role : roles)
                    found << palette.color(group, role);
                return found;
            };
            using enum QPalette::ColorRole;
            const QList<QColor> plain = colors({Window, Base, AlternateBase, ToolTipBase});
            verifyContrast(colors({WindowText, Text, ButtonText, ToolTipText, PlaceholderText, Link})
                               << ui::mutedColor(),
                           plain + colors({Button}) + tints());
            verifyContrast(colors({HighlightedText}), colors({Highlight}));
            verifyContrast({ui::colorOf(Severity::Error), ui::colorOf(Severity::Warning), ui::colorOf(Severity::Note),
                            ui::successColor()},
                           plain);
        }

        // Every style of the three syntax definitions, and code that is left out.
        QList<QColor> inks;
        const auto collect = [&](const QTextCharFormat& format) {
            if (format.hasProperty(QTextFormat::ForegroundBrush) && !inks.contains(format.foreground().color()))
                inks << format.foreground().color();
        };
        for (const auto& [name, text] :
             {std::pair("a.rootsig", "// rootsig: version 1.0\nCBV(b0, space = 1, visibility = SHADER_VISIBILITY_ALL)"),
              {"a.hlsl", "#if 0\nleft out\n#endif\n[RootSignature(\"CBV(b0)\")] float4 f() { return 1; } // c"},
              {"a.cpp", "#include <x>\nconst int n = D3D12_SHADER_VISIBILITY_ALL + 1; auto s = \"s\"; // c"}}) {
            studio.open(name, text);
            for (QTextBlock line = studio.editor().document()->begin(); line.isValid(); line = line.next())
                for (const QTextLayout::FormatRange& range : line.layout()->formats())
                    collect(range.format);
            for (const ui::CodeEditor::Mark& mark : studio.editor().marks(ui::CodeEditor::Layer::Inactive))
                collect(mark.format);
        }
        QVERIFY(inks.size() >= 7);
        verifyContrast(inks, tints() << palette.color(QPalette::Base));
    }
};

} // namespace rootsig::test

QTEST_MAIN(rootsig::test::ArrangementsTest)
#include "arrangements_test.moc"
