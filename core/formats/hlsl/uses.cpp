#include "core/formats/hlsl/uses.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/string_reader.h"

#include <utility>

namespace rootsig {
namespace {

constexpr std::string_view attributeName = "RootSignature";
constexpr std::string_view stageAttributeName = "shader";

bool isRayStage(std::string_view stage) {
    constexpr std::string_view stages[]{"raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable"};
    return std::ranges::count(stages, stage) != 0;
}

bool opensSubobject(std::string_view word) {
    return word == "GlobalRootSignature" || word == "LocalRootSignature" || word == "SubobjectToExportsAssociation" ||
           word == "TriangleHitGroup" || word == "ProceduralPrimitiveHitGroup";
}

/// It has no use, and leaves no attribute open.
bool saysNothing(const Passage& passage) {
    const auto isKeyword = [](std::string_view name) {
        return equalsIgnoringCase(name, attributeName) || equalsIgnoringCase(name, stageAttributeName) ||
               opensSubobject(name);
    };
    const auto last = std::find_if(passage.tokens.rbegin(), passage.tokens.rend(), [](const PpToken& token) {
        return token.is(";") || token.is("{") || token.is("[");
    });
    return (last == passage.tokens.rend() || !last->is("[")) && std::ranges::none_of(passage.names, isKeyword);
}

class UseFinder {
public:
    UseFinder(Preprocessor& preprocessor, StringReader& reader, Diagnostics& diagnostics)
        : preprocessor_(preprocessor), reader_(reader), diagnostics_(diagnostics) {}

    Uses run() {
        for (bool goesOn = true; goesOn;) {
            try {
                passOverSharedCode();
                while (readToken()) {
                }
                goesOn = false;
            } catch (const LimitReached& limit) {
                diagnostics_.add(Rule::InputLimit, limit.place, limit.what());
                preprocessor_.expander().abandon();
                goesOn = reader_.renewAllowance(limit.place);
            }
        }
        endFunction();
        return std::move(uses_);
    }

private:
    /// The attributes so far, and the last name after them.
    struct Function {
        std::optional<SourceString> signature;
        std::string stage;
        std::string_view name;
    };

    /// False at the end of the file, or of the allowance.
    bool readToken() {
        const PpToken token = preprocessor_.next();
        if (token.kind == PpKind::Identifier)
            readWord(token);
        const char mark = token.kind == PpKind::Punctuator ? token.text.front() : '\0';
        if (mark != '\0')
            readPunctuator(mark);
        startsAttribute_ = brackets_ > 0 && (mark == '[' || mark == ',');
        if (token.kind == PpKind::End || !preprocessor_.expander().isIdle())
            return token.kind != PpKind::End;
        preprocessor_.dependencies().clear();
        if (reader_.hasSpent() && !reader_.renewAllowance(token.place()))
            return false;
        if (mark == ';' || mark == '}')
            passOverSharedCode();
        return true;
    }

    void passOverSharedCode() {
        while (brackets_ == 0 && !function_.signature && function_.stage.empty()) {
            const Passage* passage = preprocessor_.passageAhead(saysNothing);
            if (!passage || !reader_.hasRoomFor(passage->producedTokens))
                return;
            preprocessor_.passOver(*passage);
            preprocessor_.dependencies().clear();
            reader_.renewAllowance(passage->tokens.back().place());
        }
    }

    std::optional<PpToken> takeIf(PpKind kind, std::string_view text = {}) {
        const PpToken token = preprocessor_.next();
        if (token.kind == kind && (text.empty() || token.text == text))
            return token;
        preprocessor_.putBack(token);
        return std::nullopt;
    }

    std::optional<PpToken> takeIf(std::string_view punctuator) { return takeIf(PpKind::Punctuator, punctuator); }

    void readPunctuator(char c) {
        if (c == '[')
            ++brackets_;
        if (c == ']' && brackets_ > 0)
            --brackets_;
        if (c == ';' || c == '{' || (c == '(' && brackets_ == 0))
            endFunction();
    }

    void readWord(const PpToken& word) {
        if (startsAttribute_ && equalsIgnoringCase(word.text, attributeName))
            readSignatureAttribute(word);
        else if (startsAttribute_ && equalsIgnoringCase(word.text, stageAttributeName))
            readStageAttribute();
        else if (opensSubobject(word.text))
            readSubobject(word);
        else if (brackets_ == 0)
            function_.name = word.text;
    }

    void readSignatureAttribute(const PpToken& keyword) {
        const std::optional<PpToken> open = takeIf("(");
        if (!open)
            return;
        SourceString string = reader_.readUse({DeclarationKind::Attribute, {}, keyword.place()}, *open, ")");
        if (const std::optional<SourceString>& earlier = function_.signature;
            earlier && earlier->text.text != string.text.text)
            string.diagnostics
                .add(Rule::CompilersDiffer, keyword.place(),
                     "the function has two signatures; DXC embeds this one, and clang refuses them")
                .related = {{earlier->declaration.place, "DXC ignores this one"}};
        function_.signature = std::move(string);
        function_.name = {};
    }

    void readStageAttribute() {
        if (const std::optional<PpToken> stage = takeIf("(") ? takeIf(PpKind::String) : std::nullopt)
            function_.stage = stage->content();
        function_.name = {};
    }

    void endFunction() {
        brackets_ = 0;
        if (!function_.stage.empty())
            uses_.exports.push_back({std::string(function_.name), function_.stage});
        if (std::optional<SourceString>& string = function_.signature) {
            string->declaration.name = function_.name;
            if (isRayStage(function_.stage))
                diagnostics_.add(Rule::RefusedAttribute, string->declaration.place,
                                 formatted("DXC refuses [RootSignature] on the {} shader {}; use a GlobalRootSignature "
                                           "or LocalRootSignature subobject",
                                           function_.stage, inQuotes(function_.name)));
            uses_.strings.push_back(std::move(*string));
            string.reset();
        }
        function_.stage.clear();
        function_.name = {};
    }

    void readSubobject(const PpToken& keyword) {
        const std::optional<PpToken> name = takeIf(PpKind::Identifier);
        const std::optional<PpToken> open = name && takeIf("=") ? takeIf("{") : std::nullopt;
        if (!open)
            return;
        if (keyword.text.ends_with(attributeName)) {
            const DeclarationKind kind =
                keyword.text.starts_with("Local") ? DeclarationKind::LocalSubobject : DeclarationKind::GlobalSubobject;
            uses_.strings.push_back(reader_.readUse({kind, std::string(name->text), keyword.place()}, *open, "}"));
            return;
        }
        SourceSubobject& subobject =
            uses_.subobjects.emplace_back(SourceSubobject{keyword.text.ends_with("HitGroup"), std::string(name->text)});
        do {
            std::string& string = subobject.strings.emplace_back();
            while (const std::optional<PpToken> literal = takeIf(PpKind::String))
                string += withoutContinuations(literal->content());
        } while (subobject.strings.size() < 3 && takeIf(","));
    }

    Preprocessor& preprocessor_;
    StringReader& reader_;
    Diagnostics& diagnostics_;
    Uses uses_;
    Function function_;
    size_t brackets_ = 0;
    bool startsAttribute_ = false;
};

} // namespace

Uses findUses(Preprocessor& preprocessor, StringReader& reader, Diagnostics& diagnostics) {
    return UseFinder(preprocessor, reader, diagnostics).run();
}

bool introducesSignature(std::string_view word) {
    return equalsIgnoringCase(word, attributeName) || word == "GlobalRootSignature" || word == "LocalRootSignature";
}

} // namespace rootsig
