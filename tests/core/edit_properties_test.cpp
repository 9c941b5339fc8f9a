#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/text_edit.h"
#include "core/edit/gestures.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/free_registers.h"
#include "core/rules/validate.h"
#include "core/text/printer.h"
#include "tests/core/edited_text.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

enum class Form : uint8_t { Bare, Macro, ContinuedLiteral, Attribute, Subobject, Fragment, IncludedFragment };
enum class Layout : uint8_t { OneLine, ElementPerLine, Broken };

struct Style {
    Form form = Form::Bare;
    Layout layout = Layout::OneLine;
    bool comments = false;
    bool aligned = false;
    bool padded = false;
    std::string indent;
    std::string lineBreak;
};

constexpr size_t backslashAt = 400;

Style randomStyle(Dice& dice) {
    Style style;
    style.form = static_cast<Form>(dice.below(7));
    style.layout = static_cast<Layout>(dice.below(3));
    style.comments = dice.oneIn(2) && style.form != Form::ContinuedLiteral && style.layout != Layout::OneLine;
    style.aligned = dice.oneIn(3);
    style.padded = dice.oneIn(2);
    style.indent = dice.oneIn(3) && style.form != Form::ContinuedLiteral ? "\t" : "    ";
    style.lineBreak = dice.oneIn(3) ? "\r\n" : "\n";
    return style;
}

std::vector<Line> linesOf(const Signature& signature, const Style& style, Dice& dice) {
    Outline root;
    for (const Element& element : signature.elements) {
        Outline item = outlineOf(element, signature.dialect.compiler, style.padded ? " = " : "=");
        if (style.layout != Layout::Broken)
            item = {onOneLine(item)};
        if (style.comments && dice.oneIn(2))
            item.beside = formatted("// beside{}", root.items.size());
        if (style.comments && dice.oneIn(3) && !root.items.empty())
            item.above = {formatted("// above{}", root.items.size())};
        root.items.push_back(std::move(item));
    }
    std::vector<Line> lines = layOut(root);
    for (; style.layout == Layout::OneLine && lines.size() > 1; lines.pop_back())
        lines[lines.size() - 2].code += (style.padded ? " " : "") + lines.back().code;
    return lines;
}

std::vector<std::string> spelt(std::span<const Line> lines, const Style& style, bool quoted, bool inMacro) {
    std::vector<std::string> texts;
    for (const Line& line : lines) {
        std::string text;
        for (size_t level = style.form == Form::Bare ? 1 : 0; level <= line.depth; ++level)
            text += style.indent;
        const bool separated = line.code.ends_with(',') || line.code.ends_with('|');
        if (!line.code.empty())
            text += quoted ? formatted("\"{}{}\"", line.code, separated && style.padded ? " " : "") : line.code;
        if (!line.comment.empty())
            text += (line.code.empty() ? "" : " ") + (inMacro ? asBlockComment(line.comment) : line.comment);
        texts.push_back(text);
    }
    return texts;
}

std::string macro(std::string_view name, std::vector<std::string> lines, const Style& style) {
    lines.insert(lines.begin(), formatted("#define {}", name));
    for (size_t index = 0; index + 1 < lines.size(); ++index) {
        const size_t width = lines[index].size() + 3 * static_cast<size_t>(std::ranges::count(lines[index], '\t'));
        lines[index] += std::string(style.aligned && width < backslashAt ? backslashAt - width : 1, ' ') + '\\';
    }
    return joined(lines, "\n") + '\n';
}

/// The main file and its include.
std::pair<std::string, std::string> filesFor(const Signature& signature, const Style& style, Dice& dice) {
    const std::vector<Line> lines = linesOf(signature, style, dice);
    std::string dialect = spellDialectComment(signature.dialect);
    dialect += dialect.empty() ? "" : "\n";
    const std::string literals = joined(spelt(lines, style, true, false), "\n");
    const std::string use = "\n[RootSignature(RS)]\nvoid main() {}\n";
    switch (style.form) {
    case Form::Bare:
        return {dialect + joined(spelt(lines, style, false, false), "\n") + (dice.oneIn(4) ? "" : "\n"), ""};
    case Form::Macro: return {"float x;\n" + dialect + macro("RS", spelt(lines, style, true, true), style) + use, ""};
    case Form::Attribute: return {dialect + "[RootSignature(\n" + literals + "\n)]\nvoid RS() {}\n", ""};
    case Form::Subobject: return {dialect + "GlobalRootSignature RS =\n{\n" + literals + "\n};\n", ""};
    case Form::ContinuedLiteral: {
        std::vector<std::string> texts = spelt(lines, style, false, true);
        texts.front().insert(style.indent.size(), "\"");
        texts.back() += '"';
        return {dialect + macro("RS", texts, style) + use, ""};
    }
    case Form::Fragment:
    case Form::IncludedFragment: break;
    }
    // The fragment takes the last elements, so that it needs no comma of its own.
    size_t cut = lines.size() / 2;
    while (cut > 0 && (lines[cut].depth > 0 || lines[cut].code.starts_with(')') || lines[cut - 1].code.empty()))
        --cut;
    std::vector<std::string> own = spelt(std::span(lines).first(cut), style, true, true);
    own.push_back(style.indent + (cut == 0 ? "\"\" REST" : "REST"));
    const std::string fragment = macro("REST", spelt(std::span(lines).subspan(cut), style, true, true), style);
    const std::string whole = dialect + macro("RS", own, style) + use;
    if (style.form == Form::Fragment)
        return {fragment + "\n" + whole, ""};
    return {"#include \"rest.hlsli\"\n" + whole, fragment};
}

/// A generated file, and the edits made to it so far.
struct Subject {
    explicit Subject(Dice& dice) : style(randomStyle(dice)) {
        Signature signature = randomSignature(dice);
        const auto [main, include] = filesFor(signature, style, dice);
        const auto withBreaks = [&](const std::string& text) {
            return qt(text).replace('\n', qt(style.lineBreak)).toStdString();
        };
        folder.write(name(), withBreaks(main));
        folder.write("rest.hlsli", withBreaks(include));
        read();
    }

    std::string name() const { return style.form == Form::Bare ? "RS.rootsig" : "a.hlsl"; }
    void read() { analysis = folder.analyse(name(), options()); }
    static Options options() {
        Options options;
        options.wantedMacro = "RS";
        return options;
    }
    const FoundSignature& found() const { return *analysis.find("RS"); }
    QString text() const { return qt(folder.read("rest.hlsli") + folder.read(name())); }

    Result<void> apply(const Gesture& gesture) {
        return planGesture(analysis, analysis.indexOf(found()), gesture).map([&](const Plan& plan) {
            if (plan.file)
                folder.write(plan.file->path(), plan.editedText());
            read();
        });
    }

    Style style;
    Folder folder;
    Analysis analysis;
};

QStringList wordsOf(const QString& text, const QString& pattern = "[\\w.#+-]+") {
    QStringList words;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        words << match.captured();
    return words;
}

/// How many of the first list's entries the second lacks.
qsizetype countLost(QStringList before, const QStringList& after) {
    for (const QString& entry : after)
        before.removeOne(entry);
    return before.size();
}

/// The element that a step takes away or changes.
std::optional<ElementPath> targetOf(const Step& step) {
    if (const auto* set = std::get_if<step::SetFields>(&step))
        return set->changes.front().path;
    if (const auto* move = std::get_if<step::Move>(&step))
        return move->from;
    if (const auto* remark = std::get_if<step::SetRemark>(&step))
        return remark->path;
    const auto* remove = std::get_if<step::Remove>(&step);
    return remove ? std::optional(remove->path) : std::nullopt;
}

/// The remarks of the elements, in the order that the step should leave them in.
std::vector<std::string> rootRemarks(const FoundSignature& found, const Step& step = step::Tidy{}) {
    std::vector<std::string> remarks(found.model().elements.size());
    const auto fill = [&](const Remarks& from, size_t first) {
        for (const auto& [path, words] : from)
            if (!path.range)
                remarks[first + path.element] = words;
    };
    const auto at = [&](const ElementPath& path) { return remarks.begin() + static_cast<ptrdiff_t>(path.element); };
    fill(found.remarks(), 0);
    if (const auto* insert = std::get_if<step::Insert>(&step); insert && !insert->at.range) {
        remarks.insert(at(insert->at), insert->elements.size(), "");
        fill(insert->remarks, insert->at.element);
    } else if (const auto* remove = std::get_if<step::Remove>(&step); remove && !remove->path.range) {
        remarks.erase(at(remove->path));
    } else if (const auto* move = std::get_if<step::Move>(&step); move && !move->from.range) {
        const std::string moved = *at(move->from);
        remarks.erase(at(move->from));
        remarks.insert(at(destinationOf(*move)), moved);
    } else if (const auto* remark = std::get_if<step::SetRemark>(&step); remark && !remark->path.range) {
        *at(remark->path) = remark->words;
    }
    return remarks;
}

/// What the step broke of the promises that an edit makes, or nothing.
QString brokenPromise(const Analysis& before, const QString& was, const Subject& subject, const Step& step) {
    const FoundSignature& old = *before.find("RS");
    const QString now = subject.text();
    if (subject.found().model().elements != intendedElements(old.model().elements, step))
        return "another model";
    if (rootRemarks(subject.found()) != rootRemarks(old, step))
        return "a comment left its element";
    if (countLost(wordsOf(was, "above\\d"), wordsOf(now)) != 0)
        return "a comment above is lost";
    if (now.count('\r') != (subject.style.lineBreak == "\n" ? 0 : now.count('\n')))
        return "mixed line ends";
    if (now.contains(QRegularExpression("[ \t]\r?\n|(^|\n)[ \t]*\\\\")))
        return "a trailing blank, or a line with only a backslash";

    // All other words stay, in order, and all other lines but for a neighbour's separator.
    const std::optional<ElementPath> target = targetOf(step);
    const Place place = target ? stringOf(old).map.placeOf(nodeAt(old.parsed.syntax, *target).span) : Place{};
    const QString own = target ? qt(place.span.of(place.file->content())) : "";
    if (countLost(wordsOf(was), wordsOf(now) + wordsOf(own + " named " + wordsOf(was, "beside\\d").join(' '))) != 0)
        return "a word of another element is lost";
    // Where the last element goes, one line loses its comma and another may lose its backslash.
    const int neighbours =
        std::holds_alternative<step::Move>(step) ? 3 : 1 + std::holds_alternative<step::Remove>(step);
    if (countLost(was.split('\n'), now.split('\n')) > (target ? own.count('\n') + 1 : 0) + neighbours)
        return "other lines changed";
    return {};
}

/// One plan edits one file.
bool isInevitable(const Subject& subject, const std::string& reason) {
    return subject.style.form == Form::IncludedFragment && qt(reason).contains("reach into both");
}

} // namespace

class EditPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void composedEditsDoWhatBothDo() {
        const auto randomEdits = [](Dice& dice, const std::string& text) {
            TextEdits edits;
            for (size_t at = dice.below(6); at <= text.size(); at += dice.below(6)) {
                const size_t end = std::min(text.size(), at + dice.below(4));
                edits.push_back({{at, end}, std::string(dice.below(4), static_cast<char>('A' + dice.below(26)))});
                at = end;
            }
            return edits;
        };
        forSeeds(2000, [&](Dice& dice) {
            const std::string text = "abcdefghijklmnopqrstuvwxyz";
            const TextEdits first = randomEdits(dice, text);
            const std::string between = applyEdits(text, first);
            const TextEdits second = randomEdits(dice, between);
            QCOMPARE(qt(applyEdits(text, composed(text, first, second))), qt(applyEdits(between, second)));
        });
    }

    void gesturesChangeOnlyTheirElement() {
        forSeeds(100, [](Dice& dice) {
            Subject subject(dice);
            for (int count = 0; count < 8; ++count) {
                const Result<Gesture> gesture = randomGesture(dice, subject.found());
                if (!gesture || gesture->steps.empty())
                    continue;
                const Analysis before = subject.analysis;
                const QString was = subject.text();
                const Result<void> done = subject.apply(*gesture);
                if (!done && isInevitable(subject, done.error()))
                    continue;
                const QString problem =
                    done ? brokenPromise(before, was, subject, gesture->steps.front()) : qt(done.error());
                QVERIFY2(problem.isEmpty(), qPrintable(problem + "\n" + was + "\nbecame\n" + subject.text()));
                if (!subject.found().wellFormed)
                    return;
            }
        });
    }

    void changingDialectKeepsTheMeaning() {
        forSeeds(50, [](Dice& dice) {
            Subject subject(dice);
            Dialect target{dice.pick(allVersions), Compiler::Clang};
            if (target.version != Version::V1_2)
                target.compiler = dice.pick(allCompilers);
            const Signature expected = convert(subject.found().model(), target).signature;
            const QString was = subject.text();
            const Result<void> done = subject.apply(gesture::changeDialect(subject.found(), target).gesture);
            if (!done && (isInevitable(subject, done.error()) || findUnspellable(expected)))
                return;
            QVERIFY2(done, qPrintable(qt(done.error()) + "\n" + was));
            QVERIFY2(subject.found().model() == expected && subject.found().wellFormed,
                     qPrintable(was + subject.text()));
            QCOMPARE(wordsOf(subject.text(), "(above|beside)\\d"), wordsOf(was, "(above|beside)\\d"));
        });
    }

    void tidyingIsIdempotentAndKeepsComments() {
        forSeeds(70, [](Dice& dice) {
            Subject subject(dice);
            if (subject.style.form > Form::ContinuedLiteral)
                return;
            const Signature model = subject.found().model();
            const QString was = subject.text();
            const Result<void> done = subject.apply({{step::Tidy{}}});
            QVERIFY2(done, qPrintable(qt(done.error()) + "\n" + was));
            const QString tidy = subject.text();
            QVERIFY(subject.found().model() == model);
            QCOMPARE(wordsOf(tidy), wordsOf(was));
            QVERIFY(subject.apply({{step::Tidy{}}}));
            QCOMPARE(subject.text(), tidy);
        });
    }
};

QTEST_APPLESS_MAIN(EditPropertiesTest)
#include "edit_properties_test.moc"
