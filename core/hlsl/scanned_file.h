#pragma once

#include "core/hlsl/pp_lexer.h"

namespace rootsig {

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

enum class MacroForm : uint8_t { None, TooManyParameters, ObjectLike, FunctionLike };

struct Directive {
    /// From the '#' to the end of the logical line.
    Span span = {};
    /// The first token after the directive's name.
    PpToken operand = {};
    /// For the #ifndef of an include guard, the index of its #endif; else 0.
    uint32_t guardEnd = 0;
    DirectiveKind kind = DirectiveKind::EndOfFile;

    // For a #define.
    MacroForm form = MacroForm::None;
    PpKind bodyStart = PpKind::End;
    /// Its body may have one of the words that introduce a signature.
    bool introducesSignature = false;

    Place place() const { return {*operand.file, span}; }
    std::string_view text() const { return span.of((*operand.file)->content()); }
    PpLexer lexerFrom(size_t position, TextPool& pool) const { return {*operand.file, position, span.end, pool, true}; }
};

/// A source file cut into directives and the code between them. Neither is tokenized until it is needed, and the
/// result does not depend on macros, so one scan serves every file that includes it.
class ScannedFile {
public:
    explicit ScannedFile(SourcePtr source);
    ScannedFile(const ScannedFile&) = delete;
    ScannedFile& operator=(const ScannedFile&) = delete;

    const SourcePtr& source() const { return source_; }
    /// Ends with an EndOfFile entry. The scan stops once they are past their limit.
    const std::vector<Directive>& directives() const { return directives_; }
    /// The code between a directive and the one before it.
    Span codeBefore(size_t directive) const;
    /// Where to go on tokenizing from `position` so as to miss no word that introduces a signature, nor the token
    /// before it. The file's end if there is none.
    size_t skipToIntroducer(size_t position) const;

private:
    void scan();
    void noteIntroducer(Span span);
    void readDirective(size_t at, Directive& directive);
    void findGuards();

    SourcePtr source_;
    TextPool pool_;
    std::vector<Directive> directives_;
    std::vector<Span> introducers_;
};

/// RootSignature, in any case, GlobalRootSignature or LocalRootSignature.
bool introducesSignature(std::string_view word);

} // namespace rootsig
