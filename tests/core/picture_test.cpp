#include "core/picture/pictures.h"
#include "core/picture/svg.h"
#include "core/rules/validate.h"
#include "tests/support/checks.h"
#include "tests/support/contrast.h"
#include "tests/support/generators.h"

#include <QXmlStreamReader>

using namespace rootsig;
using namespace rootsig::picture;
using namespace rootsig::test;

class PictureTest : public QObject {
    Q_OBJECT

    static Signature typed(const std::string& text) { return analyseText(text).signatures.front().model(); }

    /// With an unbound resource among them, for the variables.
    static Diagnostics problemsOf(const Signature& signature) {
        Diagnostics problems;
        for (const Finding& finding : validate(signature))
            problems.add({finding.rule, specOf(finding.rule).severity, {}, finding.message, {}, finding.element});
        problems.add(Rule::UnboundResource, {}, "not bound");
        return problems;
    }

    static QString wordsOf(const Scene& scene) {
        QStringList words;
        for (const Label& label : scene.labels)
            words << qt(label.text);
        return words.join(' ');
    }

    static Point centreOf(const Rect& rect) { return {rect.x + rect.width / 2, rect.middle()}; }

    static bool overlap(const Rect& a, const Rect& b) {
        return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
    }

    static bool encloses(const Rect& outer, const Rect& inner) {
        return outer.distanceTo({inner.x, inner.y}) == 0 && outer.distanceTo({inner.right(), inner.bottom()}) == 0;
    }

    /// Against the last shape that is painted under its middle.
    static void verifyContrast(const Scene& scene, const Label& label) {
        Role ground = Role::Page;
        for (const Shape& shape : scene.shapes) {
            Rect area = shape.rect;
            if (shape.kind == Shape::Kind::Polygon) {
                const auto [left, right] = std::ranges::minmax(shape.points, {}, &Point::x);
                const auto [top, bottom] = std::ranges::minmax(shape.points, {}, &Point::y);
                area = {left.x, top.y, right.x - left.x, bottom.y - top.y};
            }
            if (shape.kind != Shape::Kind::Line && area.distanceTo(centreOf(label.rect)) == 0)
                ground = shape.role;
        }
        for (const Theme theme : {Theme::Light, Theme::Dark})
            QVERIFY2(contrastOf(coloursOf(label.role, theme).text, coloursOf(ground, theme).fill) >= leastContrast,
                     label.text.c_str());
    }

    static void verifyLegible(const Scene& scene) {
        const Rect page{0, 0, scene.width, scene.height};
        for (const Label& label : scene.labels) {
            QVERIFY2(encloses(page, label.rect), label.text.c_str());
            verifyContrast(scene, label);
            QVERIFY(label.rect.width >= static_cast<double>(qt(label.text).size()) * label.font.pixelSize * 0.602);
            for (const Label* other = scene.labels.data(); other != &label; ++other)
                if (overlap(label.rect, other->rect))
                    QFAIL((label.text + " overlaps " + other->text).c_str());
            for (const Shape& shape : scene.shapes)
                if (shape.kind == Shape::Kind::Box && overlap(shape.rect, label.rect) &&
                    !encloses(shape.rect, label.rect))
                    QFAIL((label.text + " crosses the edge of a box").c_str());
        }
        for (const Shape& shape : scene.shapes) {
            QVERIFY(encloses(page, shape.rect) && shape.rect.width >= 0);
            for (const Point& point : shape.points)
                QCOMPARE(page.distanceTo(point), 0);
        }
    }

    /// Overlaps, overflows and missing registers.
    static void spoil(Dice& dice, Signature& signature) {
        constexpr uint32_t values[]{0, 1, 2, 5, 70, 1'000'000, 0xfffffffe, 0xffffffff};
        for (size_t copies = dice.below(12); copies > 0; --copies)
            signature.elements.push_back(Element(dice.pick(signature.elements)));
        forEachNode(signature.elements, [&](Element& element, const ElementPath&) {
            if (dice.oneIn(2))
                element.set(dice.pick(specOf(element.kind).fields),
                            dice.oneIn(5) ? std::nullopt : std::optional(dice.pick(values)));
            if (dice.oneIn(10))
                element.ranges.clear();
        });
    }

    static std::string repeated(size_t count, std::string_view pattern) {
        std::string text;
        for (size_t index = 0; index < count; ++index)
            text += qt(pattern).replace("N", QString::number(index)).toStdString();
        return text;
    }

private slots:
    void labelsNeverCollideOrLeaveTheScene() {
        const std::string names[]{
            "", "a", "camera", std::string(90, 'W'), "two\twords\nand lines", "影のテクスチャ", "\xff\xfe"};
        constexpr double widths[]{0, 440, 517.3, exportWidth, 1400};
        forSeeds(250, [&](Dice& dice) {
            Signature signature = randomSignature(dice, true);
            if (dice.oneIn(2))
                spoil(dice, signature);
            if (dice.oneIn(4))
                signature.contextFlags = rootFlag::local;
            signature.isForNodes = isLocal(signature) && dice.oneIn(2);
            Remarks remarks;
            forEachNode(signature.elements,
                        [&](const Element&, const ElementPath& path) { remarks[path] = dice.pick(names); });
            std::vector<Variable> variables{{"lost", *parseWantedRegisters("t3+,space1")}};
            for (const Binding& binding : bindingsOf(signature))
                variables.push_back({dice.pick(names), singleRegister(binding, binding.first + dice.below(3))});
            const double width = dice.pick(widths);
            const Diagnostics problems = problemsOf(signature);
            const Scene layout = layoutPicture(signature, remarks, problems, width);
            verifyLegible(layout);
            forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
                QVERIFY(element.kind == ElementKind::RootFlags || !layout.areasOf(path).empty());
            });
            verifyLegible(registersPicture(signature, remarks, problems, {}, width));
            const auto stage = static_cast<uint32_t>(dice.below(visibility::count));
            verifyLegible(registersPicture(signature, remarks, problems,
                                           {dice.oneIn(2) ? std::optional(stage) : std::nullopt, variables}, width));
            verifyLegible(tracePicture(signature,
                                       traceVariable(RegisterFinder(signature), dice.pick(variables), remarks), width));
        });
    }

    void layoutShows_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) { QTest::addRow("%s", words) << text << words; };
        row("", "There are no root parameters");
        row("DescriptorTable(CBV(b0), SRV(t4, numDescriptors = 2))", "+1 SRV t4 space0 +2 SRV t5");
        row("DescriptorTable(SRV(t0, offset = 3))", "+0 3 unused slots +3 SRV t0");
        row("DescriptorTable(SRV(t0, numDescriptors = 1000000))", "999998 more +999999 SRV t999999");
        row("DescriptorTable(SRV(t0, numDescriptors = 2), SRV(t9, offset = 1))", "Aliasing slots above: +1 SRV t9");
        row("DescriptorTable(SRV(t0), SRV(t0, space = 1, offset = 0))", "same slots: t0 space0 space1");
        row("DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))", "+? UAV u0");
        row("DescriptorTable(), CBV(", "no ranges");
        row("CBV(", "b?");
        row("RootConstants(num32BitConstants = 63, b0), CBV(b1)", "65 of 64 DWORDs, 1 over");
        row("RootConstants(num32BitConstants = 4294967295, b0)", "past the limit of 64 DWORDs");
        row("RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0), CBV(b1)",
            "56 bytes, stride 64 0 shader identifier #0 pad #1 pad");
    }

    void layoutShows() {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const Scene scene = layoutPicture(typed(text.toStdString()), {}, problemsOf(typed(text.toStdString())));
        VERIFY_CONTAINS(wordsOf(scene), words);
        QVERIFY(scene.height < 400);
    }

    void registersFollowTheStage() {
        const Signature signature =
            typed("SRV(t0, visibility = SHADER_VISIBILITY_VERTEX), SRV(t0, visibility = SHADER_VISIBILITY_PIXEL),"
                  "DescriptorTable(SRV(t0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL)");
        const Scene vertex = registersPicture(signature, {}, problemsOf(signature), {visibility::vertex});
        QVERIFY(!vertex.areasOf({0}).empty() && vertex.areasOf({1}).empty() && !wordsOf(vertex).contains('!'));
        const Scene pixel = registersPicture(signature, {}, problemsOf(signature), {visibility::pixel});
        VERIFY_CONTAINS(wordsOf(pixel), "! SRV range t0 and up overlaps root SRV t0");
        QVERIFY(pixel.areasOf({2, 0}).front().right() > pixel.width - 20);
    }

    void variablesStandAboveWhatBindsThem() {
        const Variable variables[]{{"albedo", *parseWantedRegisters("t0", visibility::pixel)},
                                   {"lost", *parseWantedRegisters("t1", visibility::pixel)}};
        const Scene scene = registersPicture(typed("SRV(t0)"), {}, problemsOf(typed("SRV(t0)")), {{}, variables});
        const std::vector<Rect> areas = scene.areasOf({0});
        QVERIFY(areas.size() == 2 && areas[0].x == areas[1].x && areas[0].bottom() < areas[1].y);
        VERIFY_CONTAINS(wordsOf(scene), "'lost' is not bound for the pixel shader");
    }

    void rulesThatAreSwitchedOffLeaveNoMark() {
        const auto marks = [](const Options& options) {
            const Analysis analysis = analyseText(
                "RootConstants(num32BitConstants = 64, b0), DescriptorTable(CBV(b0), SRV(t0, offset = 0))", options);
            const FoundSignature& found = analysis.signatures.front();
            return wordsOf(layoutPicture(found.model(), {}, found.diagnostics)).count('!') +
                   wordsOf(registersPicture(found.model(), {}, found.diagnostics)).count('!');
        };
        Options options;
        for (const Rule rule : {Rule::RootSize, Rule::RegisterOverlap, Rule::TableAliasing}) {
            const qsizetype before = marks(options);
            options.switchedOff.set(static_cast<size_t>(rule));
            QVERIFY(marks(options) < before);
        }
        QCOMPARE(marks(options), 0);
    }

    void pointerFindsElementsAndDrops() {
        const Scene scene = layoutPicture(typed("CBV(b0), StaticSampler(s0), DescriptorTable(SRV(t0), UAV(u0))"));
        QCOMPARE(scene.regionAt({1, 1}), nullptr);
        const Region* range = scene.regionAt(centreOf(scene.areasOf({2, 1}).front()));
        QVERIFY(range->element == (ElementPath{2, 1}) && !range->draggable);
        const Rect card = scene.areasOf({2}).back();
        QVERIFY(scene.regionAt(centreOf(card))->draggable);
        QVERIFY(scene.dropNearest({card.x, card.bottom()})->before == ElementPath{3});
        const Rect cell = scene.areasOf({0}).front();
        QVERIFY(scene.dropNearest({cell.x, cell.middle()})->before == ElementPath{0});
    }

    void scenesGrowLinearly() {
        const auto sizeFor = [](size_t count) {
            const Signature signature = typed(repeated(count, "DescriptorTable(SRV(tN, numDescriptors = unbounded)),"));
            return layoutPicture(signature).shapes.size() + registersPicture(signature).shapes.size();
        };
        QVERIFY(sizeFor(800) < 9 * sizeFor(100));
    }

    void namesStayTextInSvg() {
        const std::string name = "</text><b>&\"\x01\xef\xbf\xbf\xff";
        QXmlStreamReader reader(QByteArray::fromStdString(writeSvg(layoutPicture(typed("CBV(b0)"), {{{0}, name}}))));
        QString characters;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::Characters)
                characters += reader.text();
            QVERIFY(reader.name() != u"b");
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        VERIFY_CONTAINS(characters, "</text><b>&\"");
    }

    void textHasEnoughContrast() {
        QCOMPARE(contrastOf(0x000000, 0xffffff), 21);
        QVERIFY(contrastOf(0x767676, 0xffffff) > leastContrast && contrastOf(0x777777, 0xffffff) < leastContrast);
        for (const Theme theme : {Theme::Light, Theme::Dark})
            for (size_t index = 0; index < roleCount; ++index) {
                const Colours own = coloursOf(static_cast<Role>(index), theme);
                QVERIFY(contrastOf(own.text, own.fill) >= leastContrast);
                QVERIFY(static_cast<Role>(index) < Role::Constants ||
                        contrastOf(coloursOf(Role::Muted, theme).text, own.fill) >= leastContrast);
            }
    }
};

QTEST_APPLESS_MAIN(PictureTest)
#include "picture_test.moc"
