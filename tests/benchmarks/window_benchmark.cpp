#include "app/studio/main_window.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/binary/rts0.h"
#include "core/edit/gestures.h"
#include "core/fix/refactor.h"
#include "tests/benchmarks/inputs.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

namespace rootsig::benchmark {
namespace {

using namespace ui;

constexpr int keystrokes = 600;
/// Faster than any typist, and long enough for the panels to have caught up.
constexpr int pauseMs = 15;

void finishPainting() {
    QApplication::sendPostedEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

/// Types a digit into the first register and takes it out again, so every key changes the model.
double keystroke(QPlainTextEdit& editor, int number) {
    return millisecondsOf([&] {
        QTest::keyClick(&editor, number % 2 == 0 ? Qt::Key_7 : Qt::Key_Backspace);
        finishPainting();
    });
}

void focusOnRegister(QPlainTextEdit& editor) {
    QTextCursor cursor = editor.document()->find("CBV(b");
    if (cursor.isNull())
        cursor = editor.document()->find("BufferView(1");
    cursor.clearSelection();
    editor.setTextCursor(cursor);
    editor.window()->activateWindow();
    editor.setFocus();
    QTest::qWait(300);
}

/// Each dock floats out of its tab group, so that every panel is in sight at once.
void showEveryPanel(MainWindow& window) {
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        dock->show();
        QApplication::processEvents();
        if (dock->visibleRegion().isEmpty())
            dock->setFloating(true);
    }
}

void showOnALaptop(MainWindow& window) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 740);
    window.show();
    QTest::qWait(100);
}

using Timings = std::vector<std::pair<std::string, double>>;

/// Each from the request until every panel is painted; edits are undone in between.
Timings timeGestures(size_t elements) {
    MainWindow window;
    showOnALaptop(window);
    showEveryPanel(window);
    Workspace& workspace = window.workspace();
    std::string text = shaderWith(bindlessSignature(elements), 0);
    // Something to format.
    text.replace(text.find("CBV("), 4, "cbv( ");
    Document* document = nullptr;
    Timings timings;
    const auto time = [&](const char* name, const std::function<void()>& prepare, const std::function<void()>& act) {
        const auto settle = [&] {
            if (document)
                document->flush();
            finishPainting();
        };
        std::vector<double> samples;
        for (int round = 0; round < 5; ++round) {
            prepare();
            settle();
            samples.push_back(millisecondsOf([&] {
                act();
                settle();
            }));
        }
        timings.emplace_back(name, percentile(samples, 0.5));
    };
    time(
        "open",
        [&] {
            if (document)
                workspace.remove(std::exchange(document, nullptr));
        },
        [&] { document = workspace.add(std::make_unique<Document>("a.hlsl", text)); });
    const ElementPath range{1, 3};
    time("select", [&] { document->select({}); }, [&] { document->select(range); });
    const auto perform = [&](const Workspace::GestureMaker& make) {
        if (!workspace.perform(make))
            qFatal("a gesture was refused");
    };
    const auto undo = [&] { document->buffer().undo(); };
    using Found = const FoundSignature&;
    const std::pair<const char*, Workspace::GestureMaker> gestures[]{
        {"set a field", [&](Found) { return gesture::setField(range, Field::Offset, 7); }},
        {"add", [&](Found found) { return gesture::add(found.model(), range, ElementKind::RootUav); }},
        {"duplicate", [&](Found found) { return gesture::duplicate(found.model(), {0}); }},
        {"delete", [&](Found found) { return gesture::remove(found.model(), range); }},
        {"move", [&](Found found) { return gesture::shift(found.model(), range, true); }},
        {"paste", [&](Found found) { return gesture::paste(found.model(), {}, "UAV(u0), CBV(b0)"); }},
        {"change version",
         [](Found found) { return gesture::changeDialect(found, {Version::V1_2, Compiler::Clang}).gesture; }},
        {"write defaults", [](Found found) { return refactor(found, {RefactoringKind::WriteDefaults})->gesture; }},
        {"format", [](Found) { return Gesture{{step::Tidy{}}}; }}};
    for (const auto& [name, make] : gestures)
        time(name, undo, [&] { perform(make); });
    time("undo", [&] { perform(gestures[1].second); }, undo);
    return timings;
}

void measureGestures() {
    const Timings ordinary = timeGestures(81), large = timeGestures(500), huge = timeGestures(5000);
    for (size_t index = 0; index < ordinary.size(); ++index)
        print(formatted("{}: {:.1f} ms for 81 elements; {:.0f} ms for 5,000, {:.1f} times 500", ordinary[index].first,
                        ordinary[index].second, huge[index].second, huge[index].second / large[index].second));
}

/// From the request until the window has nothing left to do, queued work included.
double untilIdle(const Workspace& workspace, const std::function<void()>& act) {
    return millisecondsOf([&] {
        act();
        workspace.active()->flush();
        while (QAbstractEventDispatcher::instance()->processEvents(QEventLoop::AllEvents))
            continue;
    });
}

/// Opens the text and gives it to `edit` five times, and returns the medians of opening and of what `edit` times.
std::pair<double, double> timeShape(const std::string& text,
                                    const std::function<double(const Workspace&, QPlainTextEdit&)>& edit) {
    MainWindow window;
    showOnALaptop(window);
    Workspace& workspace = window.workspace();
    std::vector<double> opening, editing;
    for (int round = 0; round < 5; ++round) {
        opening.push_back(untilIdle(workspace, [&] { workspace.add(std::make_unique<Document>("a.hlsl", text)); }));
        editing.push_back(edit(workspace, window.tabs().currentPage()->editor()));
        workspace.remove(workspace.active());
    }
    return {percentile(opening, 0.5), percentile(editing, 0.5)};
}

std::pair<double, double> timeLongLine(int ranges) {
    std::string text = "#define RS \"CBV(b0), DescriptorTable(SRV(t0)";
    for (int number = 1; number < ranges; ++number)
        text += formatted(", SRV(t{}, numDescriptors = 1, space = 1)", number);
    return timeShape(text + ")\"\n", [](const Workspace& workspace, QPlainTextEdit& editor) {
        focusOnRegister(editor);
        return untilIdle(workspace, [&] { QTest::keyClick(&editor, Qt::Key_7); });
    });
}

std::pair<double, double> timeCommentAboveBranches(int branches) {
    std::string text = "\n#define RS \"CBV(b0)\"\n";
    for (int number = 0; number < branches; ++number)
        text += formatted("#ifdef A{}\nfloat a{};\n#endif\n", number, number);
    return timeShape(text, [](const Workspace& workspace, QPlainTextEdit& editor) {
        editor.moveCursor(QTextCursor::Start);
        untilIdle(workspace, [&] { QTest::keyClicks(&editor, "/*"); });
        return untilIdle(workspace, [&] { editor.undo(); });
    });
}

void measureShapes() {
    const auto report = [](const char* label, double small, double large) {
        print(formatted("{}: {:.0f} and {:.0f} ms, {:.1f} times", label, small, large, large / small));
    };
    const auto line = timeLongLine(2000), longerLine = timeLongLine(20'000);
    report("opening one line of 2,000 and of 20,000 ranges", line.first, longerLine.first);
    report("a key in it", line.second, longerLine.second);
    const auto branches = timeCommentAboveBranches(1000), moreBranches = timeCommentAboveBranches(10'000);
    report("opening 1,000 and 10,000 #ifdefs", branches.first, moreBranches.first);
    report("undoing a /* above them", branches.second, moreBranches.second);
}

/// A renderer's source: one function builds the signature, and the others draw with it.
std::string cppWithSignature(size_t bytes) {
    std::string code = "struct Pass {\nComPtr<ID3D12RootSignature> signature;\nvoid create() {\n"
                       "    CD3DX12_DESCRIPTOR_RANGE maps(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 4, 0);\n"
                       "    CD3DX12_ROOT_PARAMETER slots[2];\n    slots[0].InitAsConstantBufferView(1);\n"
                       "    slots[1].InitAsDescriptorTable(1, &maps);\n"
                       "    CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(2, slots), &signature);\n}\n";
    for (size_t index = 0; code.size() < bytes; ++index)
        code += formatted(
            "\n// Draws each mesh of the layer.\nvoid draw{}(ID3D12GraphicsCommandList* list, const Layer& layer) {{\n"
            "    list->SetGraphicsRootSignature(signature.Get());\n    for (const Mesh& mesh : layer.meshes) {{\n"
            "        list->SetGraphicsRootDescriptorTable(1, mesh.maps);\n"
            "        list->DrawInstanced(mesh.vertices, 1, 0, 0);\n    }}\n}}\n",
            index);
    return code + "};\n";
}

/// A pack with this many rows: shaders with a signature and without, and a tenth in signatures of their own.
Timings timeProject(size_t rows) {
    const QTemporaryDir folder;
    QFile pack(folder.filePath("game.pak"));
    if (!pack.open(QIODevice::WriteOnly))
        qFatal("the pack cannot be written");
    const std::string shaders[]{readFile(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso").value_or(""),
                                readFile(ROOTSIG_SOURCE_DIR "/tests/data/shaders/vertex-0.cso").value_or("")};
    for (size_t index = 0; index < rows * 19 / 20; ++index)
        pack.write(QByteArray::fromStdString(
            index % 19 == 0 ? writeSignatureContainer(analyseText(formatted("CBV(b{})", index)).signatures[0].model())
                            : shaders[index % 2]));
    pack.close();
    MainWindow window;
    showOnALaptop(window);
    auto* list = window.findChild<QTreeView*>("project");
    auto* search = window.findChild<QLineEdit*>("project search");
    Timings timings{{"read", millisecondsOf([&] {
                         window.files().open(pack.fileName());
                         while (list->model()->rowCount() == 0)
                             QApplication::processEvents(QEventLoop::WaitForMoreEvents);
                     })}};
    QTest::qWait(1000);
    list->expand(list->model()->index(0, 0));
    list->expand(list->model()->index(list->model()->rowCount() - 1, 0));
    const auto time = [&](const char* name, const std::function<void(int)>& act) {
        std::vector<double> samples;
        samples.reserve(9);
        for (int round = 0; round < 9; ++round)
            samples.push_back(millisecondsOf([&] {
                act(round);
                finishPainting();
            }));
        timings.emplace_back(name, percentile(samples, 0.5));
    };
    time("scroll a page", [&](int) { list->verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepAdd); });
    time("sort", [&](int round) { list->sortByColumn(0, round % 2 == 0 ? Qt::DescendingOrder : Qt::AscendingOrder); });
    list->sortByColumn(-1, Qt::AscendingOrder);
    time("search for a variable", [&](int round) { search->setText(round % 2 == 0 ? "map" : "maps"); });
    time("search for a register", [&](int round) { search->setText(round % 2 == 0 ? "b0" : "t1"); });
    return timings;
}

void measureProject() {
    const Timings large = timeProject(10'000), huge = timeProject(100'000);
    for (size_t index = 0; index < huge.size(); ++index)
        print(formatted("project, {}: {:.1f} ms for 100,000 rows, {:.1f} times 10,000", huge[index].first,
                        huge[index].second, huge[index].second / large[index].second));
}

void measure(const char* label, const QString& name, const std::string& text) {
    MainWindow window;
    showOnALaptop(window);
    Document* document = nullptr;
    const double opening = millisecondsOf([&] {
        document = window.workspace().add(std::make_unique<Document>(name, text));
        finishPainting();
    });
    if (!document->snapshot()->problems.all().empty() && document->snapshot()->problems.all().front().isMisfit)
        qFatal("the shader was not read whole, or does not fit");
    showEveryPanel(window);
    SignatureEditor& editor = window.tabs().currentPage()->editor();

    QPlainTextEdit bare;
    KSyntaxHighlighting::SyntaxHighlighter highlighter(bare.document());
    bare.setFont(codeFont());
    bare.setLineWrapMode(QPlainTextEdit::NoWrap);
    bare.resize(editor.size());
    bare.show();
    setUpHighlighter(highlighter, languageOf(*document));
    bare.setPlainText(qt(text));

    std::vector<double> ours, theirs, views;
    constexpr int keysInATurn = 50;
    for (int turn = 0; turn < keystrokes / keysInATurn; ++turn) {
        focusOnRegister(bare);
        for (int number = 0; number < keysInATurn; ++number) {
            theirs.push_back(keystroke(bare, number));
            QTest::qWait(pauseMs);
        }
        focusOnRegister(editor);
        for (int number = 0; number < keysInATurn; ++number) {
            views.push_back(millisecondsOf([&] {
                ours.push_back(keystroke(editor, number));
                while (!document->isCurrent())
                    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
                finishPainting();
            }));
            QTest::qWait(pauseMs);
        }
    }
    print(formatted("{}: key to paint {:.2f} ms, {:.2f} times a bare box ({:.2f} at the 99th percentile); all panels "
                    "follow in {:.1f} ms ({:.1f} at the 99th); opening {:.0f} ms",
                    label, percentile(ours, 0.5), percentile(ours, 0.5) / percentile(theirs, 0.5),
                    percentile(ours, 0.99) / percentile(theirs, 0.99), percentile(views, 0.5), percentile(views, 0.99),
                    opening));
}

} // namespace
} // namespace rootsig::benchmark

/// Arguments choose among typing, gestures and project.
int main(int argc, char** argv) {
    using namespace rootsig::benchmark;
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    rootsig::ui::setUpApplication();

    // Whichever box came first would otherwise pay for loading the syntax definitions.
    using rootsig::ui::Language;
    for (const Language language : {Language::Signature, Language::Hlsl, Language::Cpp}) {
        QTextDocument text("x");
        KSyntaxHighlighting::SyntaxHighlighter highlighter(&text);
        rootsig::ui::setUpHighlighter(highlighter, language);
    }
    const auto isChosen = [&](const char* part) { return argc == 1 || QApplication::arguments().contains(part); };
    if (isChosen("typing")) {
        measure("5 elements", "a.rootsig", smallSignature());
        measure("81 elements", "a.rootsig", bindlessSignature(81));
        measure("100 KB shader", "a.hlsl", shaderWith(smallSignature(), 100'000));
        measure("1 MB shader", "a.hlsl", shaderWith(smallSignature(), 1'000'000));
        measure("300 KB shader, all in use", "a.hlsl", shaderInUse(300'000));
        measure("100 KB of C++", "a.cpp", cppWithSignature(100'000));
    }
    if (isChosen("gestures")) {
        measureShapes();
        measureGestures();
    }
    if (isChosen("project"))
        measureProject();
}
