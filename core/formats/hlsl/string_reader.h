#pragma once

#include "core/formats/hlsl/source_string.h"
#include "core/preprocessor/preprocessor.h"

namespace rootsig {

/// Starts with an element keyword, or a near miss of a long one, and a bracket.
bool looksLikeSignature(std::string_view text);

/// Joins the literals that the preprocessor gives into signature strings, within the limits for a file.
class StringReader {
public:
    StringReader(Preprocessor& preprocessor, Diagnostics& diagnostics)
        : preprocessor_(preprocessor), macros_(preprocessor.macros()), used_(preprocessor.dependencies()),
          diagnostics_(diagnostics) {}

    /// Each string has the whole allowance, so that one runaway macro hides no other. False once the sum is spent.
    bool renewAllowance(const Place& place);
    /// Since the allowance was last renewed.
    bool hasSpent() const { return macros_.producedTokens != 0; }
    bool hasRoomFor(size_t tokens) const {
        return spentTokens_ + macros_.producedTokens + tokens <= limits::expandedTokensInFile;
    }
    /// The code after `open`, up to its `closer`. Throws LimitReached.
    SourceString readUse(Declaration declaration, const PpToken& open, std::string_view closer);
    /// Nothing if the macro is no signature, unless it is wanted whatever it looks like.
    std::optional<SourceString> readMacro(const Directive& definition, bool wanted);

    bool hasUsed(const Directive& definition) const { return usedMacros_.contains(&definition); }
    /// All that shaped the strings so far.
    const std::vector<ConditionId>& conditions() const { return conditions_; }

private:
    std::string describeExcess() const;
    bool opensAsSignature(const Directive* definition);
    std::string whyNoLiteral(const PpToken& token);
    void append(const PpToken& token, SourceString& string);
    void finish(SourceString& string, const PpToken& anchor);

    Preprocessor& preprocessor_;
    MacroTable& macros_;
    Dependencies& used_;
    Diagnostics& diagnostics_;
    std::unordered_set<const Directive*> usedMacros_;
    std::vector<ConditionId> conditions_;
    size_t spentTokens_ = 0;
    size_t stringCount_ = 0;
    size_t literalCount_ = 0;
    size_t literalBytes_ = 0;
    bool isSpent_ = false;
};

} // namespace rootsig
