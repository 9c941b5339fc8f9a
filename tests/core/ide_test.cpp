#include "core/base/strings.h"
#include "core/base/text_edit.h"
#include "core/ide/actions.h"
#include "core/ide/assist.h"
#include "core/ide/comments.h"
#include "core/ide/cursor.h"
#include "core/ide/structure_rows.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// A document, with the cursor where its text has a '^'.
struct Marked {
    explicit Marked(std::string text, const std::string& path = "a.rootsig")
        : cursor(text.find('^')), snapshot{analyseAs(path, text.erase(cursor, 1))} {}

    const SourceFile& file() const { return *snapshot.analysis.input.file; }
    const FoundSignature* signature() const { return signatureAt(snapshot.analysis, cursor); }

    size_t cursor;
    Snapshot snapshot;
};

QString suggested(const std::string& text, bool whileTyping, const std::string& path = "a.rootsig") {
    const Marked marked(text, path);
    QStringList labels;
    for (const Completion& item : suggestAt(marked.snapshot, marked.cursor, whileTyping).items)
        labels << qt(item.label);
    return labels.join(' ');
}

QString hovered(const std::string& text) {
    const Marked marked(text);
    QStringList titles;
    for (const Help& help : hoverAt(marked.snapshot, marked.cursor))
        titles << qt(help.title);
    return titles.join("; ");
}

std::string toggled(const std::string& text, Span selection, Host host = Host::Hlsl) {
    return applyEdits(text, toggleComment(makeSource({}, text), selection, host));
}

/// The selection is between two '^', or the cursor at one. A second toggle must undo the first.
QString commented(std::string text, Host host = Host::Hlsl) {
    const size_t begin = text.find('^');
    const size_t end = text.erase(begin, 1).find('^');
    if (end != std::string::npos)
        text.erase(end, 1);
    const std::string once = toggled(text, {begin, end == std::string::npos ? begin : end}, host);
    const auto lineIn = [&](size_t offset) {
        return transferOffset(SourceFile({}, text), lineStartAt(text, offset), once);
    };
    const bool takesLine = end != std::string::npos && lineStartAt(text, end) != end;
    const Span again{lineIn(begin), end == std::string::npos ? lineIn(begin) : lineIn(end) + (takesLine ? 1 : 0)};
    return toggled(once, again, host) == text ? qt(once) : "not undone: " + qt(toggled(once, again, host));
}

} // namespace

class IdeTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheSignatureAtTheCursor() {
        const std::string first = "#define A \"CBV(b0)\"\n";
        QCOMPARE(Marked(first + "#define B \"SRV(^t0)\"\n", "a.hlsl").signature()->name(), "B");
        QCOMPARE(Marked(first + "#def^ine B \"SRV(t0)\"\n", "a.hlsl").signature()->name(), "B");
        QVERIFY(!Marked(first + "float4 ^tint;\n", "a.hlsl").signature());
    }

    void aFragmentStaysWithTheSignatureShown() {
        const Marked marked("#define P \"CBV(^b0)\"\n#define A P \", SRV(t0)\"\n#define B P \", UAV(u0)\"\n", "a.hlsl");
        const Analysis& analysis = marked.snapshot.analysis;
        QCOMPARE(marked.signature()->name(), "A");
        QCOMPARE(signatureAt(analysis, marked.cursor, analysis.find("B"))->name(), "B");
    }

    void findsTheElementAtTheCursor() {
        const Marked marked("CBV(b0), DescriptorTable(SRV(t0), UAV(^u0))");
        QCOMPARE(elementAt(*marked.signature(), marked.file(), marked.cursor), (ElementPath{1, 1}));
    }

    void hoverGivesProblemsAndThenTheMeaning() {
        QCOMPARE(hovered("CBV(b0), U^AV(u1)"), "Root UAV u1, root parameter 1");
        QCOMPARE(hovered("CBV(b0), CBV(b^0)"), "Error: register-overlap; Register");
        QCOMPARE(hovered("CBV(b0) // no^te"), "");
    }

    void aProblemWithNoTextStillHasAMark() {
        const Marked marked("CBV(b0^");
        const std::vector<const Diagnostic*> problems = problemsAt(marked.snapshot, marked.cursor);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems.front()->rule, Rule::MissingBracket);
        QCOMPARE(markedRange(marked.snapshot, Span::at(marked.cursor)), std::pair(5, 6));
        QCOMPARE(markedRange(marked.snapshot, Span::at(3)), std::pair(3, 4));
    }

    void completionsThatStartWithTheWordComeFirst() {
        QCOMPARE(suggested("s^", true), "SRV StaticSampler RootFlags RootConstants DescriptorTable");
        QCOMPARE(suggested("CBV(b0, vis^)", true), "visibility");
    }

    void typingGetsFewerCompletionsThanAsking() {
        QCOMPARE(suggested("CBV(b0, ^)", true), "");
        QCOMPARE(suggested("CBV(b0, ^)", false), "space visibility flags");
        QCOMPARE(suggested("CBV(b0, space^)", true), "");
        VERIFY_CONTAINS(suggested("CBV(b0, visibility = ^)", true), "SHADER_VISIBILITY_PIXEL");
    }

    void aMacroIsCompletedBeforeItIsASignature() {
        QCOMPARE(suggested("#define RS \"Desc^\"\n", true, "a.hlsl"), "DescriptorTable");
        QCOMPARE(suggested("#define A \"CBV(b0)\"\n#define RS \\\r\n  \"ro^\r\n", true, "a.hlsl"),
                 "RootFlags RootConstants");
        VERIFY_CONTAINS(suggested("#define RS \"^\"", false, "a.hlsl"), "StaticSampler");
        QCOMPARE(suggested("#define RANGES \"Sampler(s0, \" \"num^)\"", true, "a.hlsli"), "numDescriptors");
        QCOMPARE(suggested("#if 0\n#define RS \"CBV(b0, vis^)\"\n#endif\n", true, "a.hlsl"), "visibility");
        QCOMPARE(suggested("#define RS \"Desc^\"\n", false, "a.cpp"), "DescriptorTable");
    }

    void otherStringsAreNotCompleted() {
        for (const char* text :
             {"#define A \"s^\"", "#define A \"Hello, st^\"", "#define A \"st^ art\"", "#define A \"ip^\"",
              "#include \"ro^\"", "#define A ro^", "// #define A \"ro^\"", "#define A \"ro\"^"})
            QCOMPARE(suggested(text, true, "a.hlsl"), "");
        QCOMPARE(suggested("#define A \"ro^\"", true, "a.cpp"), "");
    }

    void linesAreCommentedOutAndBack() {
        QCOMPARE(commented("CBV(b0),\n  SR^V(t0), // a\\\nUAV(u0)", Host::Bare),
                 "CBV(b0),\n  // SRV(t0), // a\\\nUAV(u0)");
        QCOMPARE(commented("\ti^f (a)\r\n\r\n\t\tb();\r\n^c();"), "\t// if (a)\r\n\r\n\t// \tb();\r\nc();");
        QCOMPARE(commented("^// a\nb;^"), "// // a\n// b;");
        QCOMPARE(commented("a;\n  ^\n"), "a;\n  \n");
    }

    void linesOfAMacroKeepTheirBackslashes() {
        QCOMPARE(commented("#define RS \\\n  \"CBV(^b0), \" /* camera */ \\\n  \"SRV(t0)\"\n"),
                 "#define RS \\\n  /* \"CBV(b0), \" /\\* camera *\\/ */ \\\n  \"SRV(t0)\"\n");
        QCOMPARE(commented("#define RS \"CBV(b0), \\\n  SRV(^t0), \\\n  UAV(u0)\"\n"),
                 "#define RS \"CBV(b0), \\\n  \"/* SRV(t0), */\" \\\n  UAV(u0)\"\n");
        QCOMPARE(commented("#define RS          \\\n  \"CBV(^b0), \"       \\\n  \"SRV(t0), \"       \\\n  \"\"\n"),
                 "#define RS          \\\n  /* \"CBV(b0), \" */ \\\n  \"SRV(t0), \"       \\\n  \"\"\n");
        QCOMPARE(commented("#define ^RS \\\n  \"CBV(b0)\"\nint a;"), "// #define RS \\\n//   \"CBV(b0)\"\nint a;");
    }

    void aCommentedLineTakesOnlyItsElementAway() {
        forSeeds(60, [](Dice& dice) {
            const bool isOneLiteral = dice.oneIn(3);
            const std::string lineBreak = dice.oneIn(2) ? "\n" : "\r\n";
            std::string text = isOneLiteral ? "#define RS \"CBV(b9), \\" : "#define RS \"CBV(b9), \" \\";
            std::vector<size_t> starts;
            for (size_t index = 0; index < 4; ++index) {
                starts.push_back((text += lineBreak).size());
                const std::string element = "SRV(t" + std::to_string(index) + "), ";
                text += isOneLiteral ? "  " + element
                                     : "  \"" + element + '"' +
                                           dice.pick(std::array{"", " /* a */ ", " /*/ b /**/", "/* \" *\\/ */"});
                text += '\\';
            }
            text += lineBreak + (isOneLiteral ? "UAV(u0)\"" : "\"UAV(u0)\"") + lineBreak;
            const size_t line = dice.below(starts.size());
            const std::string once = toggled(text, Span::at(starts[line]));
            Signature expected = analyseAs("a.hlsl", text).find("RS")->model();
            expected.elements.erase(expected.elements.begin() + 1 + static_cast<ptrdiff_t>(line));
            const Analysis after = analyseAs("a.hlsl", once);
            QCOMPARE(verdicts(after.problems()).count("error"), 0);
            QVERIFY2(after.find("RS")->model() == expected, once.c_str());
            QCOMPARE(qt(toggled(once, Span::at(starts[line]))), qt(text));
        });
    }

    void aProblemAtTheCursorAndInTheSelectionIsOfferedOnce() {
        const Marked marked("CBV(b0), CBV(b^0)");
        const auto atCursor = problemsAt(marked.snapshot, marked.cursor);
        QCOMPARE(problemsToFix(marked.signature(), ElementPath{1}, atCursor), atCursor);
        QCOMPARE(problemsToFix(marked.signature(), ElementPath{1}).size(), 1U);
        QVERIFY(problemsToFix(marked.signature(), ElementPath{0}).empty());
    }

    void aProblemOfAnOlderAnalysisHasNoFixes() {
        const std::string broken = "#define A \"CBV(b0), CBV(b^0)\"\n";
        const Marked before(broken, "a.hlsl");
        const Diagnostic& old = *problemsAt(before.snapshot, before.cursor).at(0);
        QVERIFY(!fixesFor(before.snapshot.analysis, old).empty());
        // Another signature now has that index, and a problem with that id, rule and span.
        const Marked after("#define B \"UAV(u0), UAV(u^0)\"\n", "a.hlsl");
        QCOMPARE(problemsAt(after.snapshot, after.cursor).at(0)->id, old.id);
        QVERIFY(fixesFor(after.snapshot.analysis, old).empty());
    }

    void clangDoesNotOutlastTheVersionThatNeededIt() {
        const Marked marked("// rootsig: version=1.2\n^CBV(b0)");
        QCOMPARE(marked.signature()->model().dialect, (Dialect{Version::V1_2, Compiler::Clang}));
        QCOMPARE(dialectAfter(*marked.signature(), {Version::V1_1, {}}), (Dialect{Version::V1_1, Compiler::Dxc}));
    }

    void rowsSayWhatTheTreeShows() {
        const Marked marked("^RootFlags(DENY_HULL_SHADER_ROOT_ACCESS),\nCBV(b0), // camera\n"
                            "DescriptorTable(CBV(b0), SRV(t0, numDescriptors = unbounded))");
        const auto rows = rowsOf(*marked.signature(), marked.signature()->remarks());
        QStringList lines;
        for (const auto& [path, row] : rows) {
            QString line;
            for (const std::string& text : row.text)
                line += qt(text) + ' ';
            lines << (line + qt(row.name)).simplified();
        }
        QCOMPARE(lines.join('|'), "Flags deny hull|0 CBV b0 all 2 camera|1 Table all 1|+0 CBV b0|+1 SRV t0+");
        QCOMPARE(rows.at({2, 0}).worstSeverity, Severity::Error);
        QCOMPARE(inWords("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"), "CBV SRV UAV heap directly indexed");
    }

    void positionsCountUtf16Units() {
        const Positions positions("é🎥\xff!");
        for (const auto& [offset, position] : {std::pair<size_t, int>{0, 0}, {2, 1}, {6, 3}, {7, 4}, {8, 5}}) {
            QCOMPARE(positions.toUtf16(offset), position);
            QCOMPARE(positions.toOffset(position), offset);
        }
        QCOMPARE(transferOffset(SourceFile("a", "ab\r\ncd"), 5, "ab\ncd"), 4U);
    }

    void openFilesStandInForThoseOnDisk() {
        const Folder folder;
        const std::string include = folder.write("parts.hlsli", "#define PARTS \"CBV(b0)\"\n");
        folder.write("a.hlsl", "#include \"parts.hlsli\"\n#define RS \"SRV(t0), \" PARTS\n");
        const Options options = withOpenFiles({}, {makeSource(include, "#define PARTS \"UAV(u0)\"\n")});
        QCOMPARE(folder.analyse("a.hlsl", options).find("RS")->model().elements.at(1).kind, ElementKind::RootUav);
    }
};

QTEST_GUILESS_MAIN(IdeTest)
#include "ide_test.moc"
