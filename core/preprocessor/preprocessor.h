#pragma once

#include "core/preprocessor/conditionals.h"
#include "core/preprocessor/environment.h"
#include "core/preprocessor/include_cache.h"
#include "core/preprocessor/passage.h"

#include <unordered_set>

namespace rootsig {

/// A branch that was left out.
struct SkippedBranch {
    const ScannedFile* file = nullptr;
    /// The indices of the directives before and after it.
    size_t first = 0;
    size_t last = 0;
    ConditionId cause = 0;

    Span span() const { return {file->directives()[first].span.end, file->directives()[last].span.begin}; }
};

/// Follows the directives of a file and its includes, and hands out the tokens of the active code with macros
/// expanded. It reports what it cannot follow and carries on.
class Preprocessor {
public:
    Preprocessor(const ScannedFile& main, std::span<const PredefinedMacros> predefined, const Environment& environment,
                 IncludeCache& cache, Diagnostics& diagnostics);

    /// Throws LimitReached, and can go on after it.
    PpToken next();
    /// Makes the token that `next` gave last come again.
    void putBack(const PpToken& token);
    /// The passage that the next token would start, if the cache can share it and the filter lets it pass.
    const Passage* passageAhead(PassageFilter filter);
    /// Goes on after that passage.
    void passOver(const Passage& passage);
    /// From now on it also keeps the code, for a second reader.
    void record(ExpandedCode& code) { recorded_ = &code; }
    /// After the end, makes another file's tokens come next, as if the main file ended by including it.
    void append(const ScannedFile& file);
    /// Includes for which it returns true are passed over without a word. `exists` is false once one was not found.
    using Ignores = std::function<bool(const HeaderName& name, bool exists)>;
    void ignoreIncludes(Ignores ignores) { ignores_ = std::move(ignores); }
    Expander& expander() { return expander_; }
    MacroTable& macros() { return macros_; }
    /// The one that the token has come out of; null if none.
    const Macro* macroOf(const PpToken& token) const { return macros_.runs[token.run]; }
    const ConditionGraph& conditions() const { return graph_; }
    /// Gathers what the tokens from `next` depend on, until the reader clears it.
    Dependencies& dependencies() { return dependencies_; }
    ConditionId currentCondition() const { return conditionals_.condition(); }
    const std::shared_ptr<const Uncertainty>& unseenSource() const { return conditionals_.unseenSource; }
    const std::vector<SkippedBranch>& skippedBranches() const { return skipped_; }
    /// The main file first, and then each include once.
    const std::vector<const ScannedFile*>& files() const { return files_; }

private:
    struct Frame {
        const ScannedFile* file = nullptr;
        size_t directive = 0;
        PpLexer code;
        PresumedPosition position;
        uint32_t run = 0;
        /// How many groups were open as the file began, with the one that stands for the file itself.
        size_t groupsAtStart = 0;
        bool uncertain = false;
    };

    void predefine(const std::string& directives, const std::function<void(MacroEntry&)>& mark);
    /// Counts the directives of a file that is about to be entered. Reports if they are too many.
    bool admit(size_t directives, const Place& place);
    void enter(const ScannedFile& file, ConditionId cause = 0);
    bool isRecording() const { return recorded_ && recorded_->size <= limits::codeTokens; }
    PpToken nextExpanded(const PpToken* first);
    PpToken nextUnexpanded();
    /// Follows the directive after the current code; false at the end of the main file, or past the limit on tokens.
    bool advance();
    void startCode(size_t directive);
    void follow(const Directive& directive);
    void define(const Directive& directive);
    void followLine(const Directive& directive);
    void followPragmaOperator();
    void reportStop(const Directive& directive, std::string_view what);
    void followConditional(size_t index);
    size_t skipBranch(size_t index);
    PpTokens expandedOperands(const Directive& directive);

    // In includes.cpp.
    void include(const Directive& directive);
    void reportMissing(const Place& place, const std::string& shown, const std::string& why);
    Result<const ScannedFile*> findInclude(const HeaderName& name);
    bool hasInclude(const HeaderName& name);
    void noteFile(const ScannedFile& file);

    const ScannedFile& main_;
    const Environment& environment_;
    IncludeCache& cache_;
    PassageCache& passages_ = cache_.shared<PassageCache>();
    Diagnostics& diagnostics_;
    MacroTable macros_;
    ConditionGraph graph_;
    Conditionals conditionals_{macros_, graph_, diagnostics_,
                               [this](const HeaderName& name) { return hasInclude(name); }};
    Dependencies dependencies_;
    Expander expander_{macros_, dependencies_, [this] { return nextUnexpanded(); }};
    std::vector<Frame> frames_;
    std::vector<SkippedBranch> skipped_;
    std::vector<const ScannedFile*> files_;
    std::unordered_set<const ScannedFile*> noted_;
    std::unordered_set<const ScannedFile*> entered_;
    std::unordered_set<const ScannedFile*> onlyOnce_;
    ExpandedCode* recorded_ = nullptr;
    Ignores ignores_;
    size_t includeCount_ = 0;
    size_t includedBytes_ = 0;
    size_t directiveCount_ = 0;
    bool includesStopped_ = false;
};

} // namespace rootsig
