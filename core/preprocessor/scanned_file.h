#pragma once

#include "core/preprocessor/pp_lexer.h"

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
    Line,
    Error,
    /// #warning, or a '#' alone.
    Harmless,
    Unknown,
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
    /// More than comments stands between it and the one before it.
    bool followsCode = false;

    // For a #define.
    MacroForm form = MacroForm::None;
    PpKind bodyStart = PpKind::End;

    bool opensGroup() const {
        return kind == DirectiveKind::If || kind == DirectiveKind::Ifdef || kind == DirectiveKind::Ifndef;
    }
    bool endsBranch() const {
        return kind == DirectiveKind::Elif || kind == DirectiveKind::Else || kind == DirectiveKind::Endif;
    }
    Place place() const { return {*operand.file, span}; }
    std::string_view text() const { return span.of((*operand.file)->content()); }
    PpLexer lexerFrom(size_t position, TextPool& pool) const { return {*operand.file, position, span.end, pool, true}; }
};

/// Something that stops a compiler, whichever branches it takes.
struct SourceFault {
    Span span;
    std::string_view message;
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
    const std::vector<SourceFault>& faults() const { return faults_; }
    /// The `//` comments that end in a double-byte character whose second byte is that of the backslash.
    const std::vector<Span>& ambiguousComments() const { return ambiguousComments_; }

private:
    void scan();
    /// The end of the literal, comment or continuation at `at`; else of the one character.
    size_t pass(size_t at);
    void readDirective(size_t at, Directive& directive);
    void matchGroups();
    void noteGuard(size_t opener, size_t end);
    void noteFault(Span span, std::string_view message);

    SourcePtr source_;
    TextPool pool_;
    std::vector<Directive> directives_;
    std::vector<SourceFault> faults_;
    std::vector<Span> ambiguousComments_;
};

} // namespace rootsig
