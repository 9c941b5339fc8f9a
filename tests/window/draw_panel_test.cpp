#include "tests/window/support/studio.h"

#include "widgets/draw/draw_view.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

namespace {

const std::string shader = R"hlsl(#define RS "DescriptorTable(SRV(t0)), StaticSampler(s0)"
Texture2D albedo : register(t0);
SamplerState smooth : register(s0);
[RootSignature(RS)]
float4 PSMain(float2 uv : UV) : SV_Target { return albedo.Sample(smooth, uv); }
)hlsl";

QString pictureOf(Studio& studio) {
    QStringList words;
    for (const picture::Label& label : studio.find<ui::SceneView>("draw picture")->scene().labels)
        words << qt(label.text);
    return words.join(' ');
}

} // namespace

class DrawPanelTest : public QObject {
    Q_OBJECT

private slots:
    void stepsThroughTypedCalls() {
        {
            Studio studio;
            studio.open("lit.hlsl", shader);
            const QTreeView& structure = studio.tree();
            studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
            QTRY_VERIFY(!structure.isVisible());
            auto* editor = studio.find<ui::CodeEditor>("draw calls");
            VERIFY_CONTAINS(pictureOf(studio), "albedo gets albedoResource");

            studio.press(Qt::ALT | Qt::Key_Left);
            studio.press(Qt::ALT | Qt::Key_Left);
            VERIFY_CONTAINS(pictureOf(studio), "#0 table not set");
            VERIFY_CONTAINS(editor->textCursor().block().text(), "SetGraphicsRootSignature");
            const QPoint line = editor->cursorRect(editor->document()->find("CreateDescriptorHeap")).center();
            QTest::mouseClick(editor->viewport(), Qt::LeftButton, {}, line);
            VERIFY_CONTAINS(pictureOf(studio), "0 unwritten");
            studio.click(studio.find<QToolButton>("draw forward"));
            VERIFY_CONTAINS(pictureOf(studio), "0 SRV albedoResource");

            studio.press(Qt::CTRL | Qt::Key_End);
            studio.type("device->CreateShaderResourceView(grass, nullptr, cpu(0));");
            QTRY_VERIFY(pictureOf(studio).contains("! broken-promise"));
            QCOMPARE(editor->marks(ui::CodeEditor::Layer::Problems).size(), 1);
            studio.willAnswer(qt(studio.folder.path("step.svg")));
            studio.trigger("Draw Picture (SVG or PNG)");
            VERIFY_CONTAINS(qt(studio.folder.read("step.svg")), "broken-promise");

            studio.showPanel("Layout");
            QTRY_VERIFY(structure.isVisible());
        }
        Studio later(true);
        later.open("lit.hlsl", shader);
        later.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        auto* editor = later.find<ui::CodeEditor>("draw calls");
        VERIFY_CONTAINS(editor->toPlainText(), "grass");
        later.willAnswer("Replace");
        later.clickButton("Write Calls");
        VERIFY_CONTAINS(later.asked, "Replace the calls");
        VERIFY_CONTAINS(pictureOf(later), "albedo gets albedoResource");
        editor->setFocus();
        later.press(QKeySequence::Undo);
        VERIFY_CONTAINS(editor->toPlainText(), "grass");
    }

    void makesWayForALesson() {
        Studio studio;
        studio.open("lit.hlsl", shader);
        const QTreeView& structure = studio.tree();
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        QTRY_VERIFY(!structure.isVisible());
        studio.press(Qt::CTRL | Qt::Key_L);
        QTest::qWait(50);
        QVERIFY(!studio.find<QDockWidget>("lesson dock")->visibleRegion().isEmpty());
        QVERIFY(structure.isVisible());
    }
};

QTEST_MAIN(DrawPanelTest)
#include "draw_panel_test.moc"
