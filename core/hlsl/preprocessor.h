#pragma once

#include "core/hlsl/conditionals.h"
#include "core/hlsl/environment.h"
#include "core/hlsl/include_cache.h"
#include "core/hlsl/introducing_macros.h"

#include <unordered_set>

namespace rootsig {

/// Follows the directives of a file and its includes, and hands out the tokens of the active code unexpanded.
/// It reports what it cannot follow and carries on.
class Preprocessor {
public:
    Preprocessor(const ScannedFile& main, const Environment& environment, IncludeCache& cache,
                 Diagnostics& diagnostics);

    PpToken next();
    /// The next word that introduces a signature or names a macro that may; End if there is none.
    /// Code without one is passed over without being tokenized.
    PpToken nextIntroducer();
    /// The token before the one that `nextIntroducer` returned.
    const PpToken& passed() const { return passed_; }

    MacroTable& macros() { return macros_; }
    const Influences& influences() const { return influences_; }
    /// Gets the conditionals that decide which tokens `next` returns.
    Trace& trace() { return trace_; }
    Influences::Id currentInfluence() const { return conditionals_.influence(); }
    const std::shared_ptr<const Doubt>& unseenSource() const { return conditionals_.unseenSource; }

    /// Branches of the main file that were left out, and the conditionals that left them out.
    std::vector<Span> inactiveSpans;
    std::vector<Influences::Id> inactiveCauses;
    std::vector<SourcePtr> includedFiles;

private:
    struct Frame {
        const ScannedFile* file = nullptr;
        size_t directive = 0;
        PpLexer code;
        uint32_t run = 0;
        size_t outerConditionals = 0;
        /// The current code may name an introducing macro. Unknown until the includes before it have been followed.
        std::optional<bool> hasSuspects = {};
    };

    /// Counts the directives of a file that is about to be entered. Reports if they are too many.
    bool admit(size_t directives, const Place& place);
    void enter(const ScannedFile& file);
    /// Follows the directive after the current code; false at the end of the main file, or past the limit on tokens.
    bool advance();
    /// The next token of the current code that `nextIntroducer` has to see.
    PpToken nextNearIntroducer();
    void startCode(size_t directive);
    void follow(const Directive& directive);
    void define(const Directive& directive);
    void followConditional(size_t index);
    size_t skipBranch(size_t index);
    void include(const Directive& directive);
    std::optional<std::string> includeName(const Directive& directive);
    Result<const ScannedFile*> findInclude(std::string_view name);

    const ScannedFile& main_;
    const Environment& environment_;
    IncludeCache& cache_;
    Diagnostics& diagnostics_;
    MacroTable macros_;
    IntroducingMacros introducers_{macros_};
    Influences influences_;
    Conditionals conditionals_{macros_, influences_, diagnostics_};
    Trace trace_;
    std::vector<Frame> frames_;
    std::unordered_set<const ScannedFile*> entered_;
    std::unordered_set<const ScannedFile*> onlyOnce_;
    size_t includeCount_ = 0;
    size_t includedBytes_ = 0;
    size_t directiveCount_ = 0;
    bool includesStopped_ = false;
    PpToken passed_;
};

} // namespace rootsig
