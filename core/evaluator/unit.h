#pragma once

#include "core/evaluator/evaluator.h"
#include "core/preprocessor/preprocessor.h"

namespace rootsig::cpp {

/// Declarations that stand in for a library's headers. Made once, and shared by all threads.
class Library {
public:
    /// `replaces` is given a header's name without its folder, in lower case.
    Library(std::string_view code, std::string macros, bool (*replaces)(std::string_view header),
            bool (*isWatched)(std::string_view record));
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

    bool holds(const PpToken& token) const { return token.file == &source_; }

private:
    friend class Unit;

    SourcePtr source_;
    std::string macros_;
    bool (*replaces_)(std::string_view);
    bool (*isWatched_)(std::string_view);
    TextPool pool_;
    PpTokens tokens_;
};

/// A source file with its headers, and the files that come with it: preprocessed, parsed and ready to be run.
class Unit {
public:
    struct Sources {
        SourcePtr main;
        Environment environment;
        std::shared_ptr<IncludeCache> includes;
        std::vector<const ScannedFile*> others = {};
    };

    /// Throws LimitReached and OutOfSteps.
    Unit(Sources sources, const Library& library, Reach::IsWanted isWanted);

    const SourcePtr& main() const { return main_.source(); }
    bool isC() const;
    bool isInMain(const PpToken& token) const { return token.file == &main(); }
    bool isBuiltIn(const PpToken& token) const { return library_.holds(token); }
    code::Tokens tokens() const { return tokens_; }
    Evaluator& evaluator() { return *evaluator_; }
    const Evaluator& evaluator() const { return *evaluator_; }
    const Preprocessor& preprocessor() const { return preprocessor_; }
    /// The preprocessor's.
    const Diagnostics& diagnostics() const { return diagnostics_; }
    /// The main file's functions that may lead to what is wanted, each before those that it calls.
    std::vector<Symbol*> roots() { return rootsIn(main()); }
    /// Likewise for one of the `others`.
    std::vector<Symbol*> rootsIn(const SourcePtr& file);
    std::span<const ScannedFile* const> others() const { return sources_.others; }
    /// The main file's variables at file scope that have an initializer, and whose type is wanted.
    std::vector<Symbol*> wantedVariables();
    /// Where these tokens are written: for a macro, its use rather than its body, where that can be told.
    Place placeOf(code::Tokens tokens) const;
    /// The same; nothing unless the text there is just these tokens, so that it can be replaced.
    std::optional<Place> exactPlaceOf(code::Tokens tokens) const;
    bool comesFromMacro(const PpToken& token) const;

private:
    void readTokens();
    void markContestedNames();
    bool isPacked(const PpToken& token) const;

    const Library& library_;
    Sources sources_;
    ScannedFile main_;
    Diagnostics diagnostics_;
    Preprocessor preprocessor_;
    PpTokens tokens_;
    std::optional<Evaluator> evaluator_;
};

} // namespace rootsig::cpp
