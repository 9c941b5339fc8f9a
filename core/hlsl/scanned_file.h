#pragma once

#include "core/hlsl/pp_lexer.h"

#include <optional>
#include <span>

namespace rootsig {

struct Macro {
    PpToken name;
    bool functionLike = false;
    bool variadic = false;
    std::vector<std::string_view> parameters = {};
    std::span<const PpToken> body = {};
    /// Its body has one of the words that introduce a signature.
    bool introducesSignature = false;
};

enum class DirectiveKind : uint8_t {
    Define,
    Undef,
    Include,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Pragma,
    Error,
    Other,
    EndOfFile
};

struct Directive {
    DirectiveKind kind = DirectiveKind::Other;
    /// From the '#' to the end of the logical line.
    Span span;
    /// The code between the previous directive and this one.
    Span codeBefore;
    bool codeIntroducesSignature = false;
    /// After the directive's name.
    std::span<const PpToken> tokens = {};
    /// For a well-formed #define.
    std::optional<Macro> macro = {};
    /// For the #ifndef of an include guard, the index of its #endif.
    std::optional<size_t> guardEnd = {};
};

/// A source file cut into directives and the code between them. The code is not tokenized until it is needed,
/// and the result does not depend on macros, so one scan serves every file that includes it.
class ScannedFile {
public:
    explicit ScannedFile(SourcePtr source);
    ScannedFile(const ScannedFile&) = delete;
    ScannedFile& operator=(const ScannedFile&) = delete;

    const SourcePtr& source() const { return source_; }
    /// Ends with an EndOfFile entry.
    const std::vector<Directive>& directives() const { return directives_; }
    /// The scan stops once this or the number of directives is past its limit.
    size_t tokenCount() const { return tokens_.size(); }

private:
    void scan(std::vector<Span>& tokenRanges);
    size_t readDirective(Directive& directive);
    void findGuards();

    SourcePtr source_;
    TextPool pool_;
    PpTokens tokens_;
    std::vector<Directive> directives_;
};

/// RootSignature, in any case, GlobalRootSignature or LocalRootSignature.
bool introducesSignature(std::string_view word);

} // namespace rootsig
