#pragma once

#include "core/code/parser.h"
#include "core/preprocessor/passage.h"

#include <list>
#include <map>

namespace rootsig::code {

/// What has been parsed of the includes' passages, in one language, for any number of threads.
class SyntaxCache {
    friend class SharingParser;

    /// Some declarations, or one function's body.
    struct Part {
        Parser parser;
        Declarations declarations = {};
        const Statement* body = nullptr;
    };

    std::shared_mutex mutex_;
    std::map<std::vector<const Passage*>, PpTokens> joined_;
    size_t joinedTokens_ = 0;
    /// By first token. A part is parsed again for a file in which other names are types.
    std::unordered_map<const PpToken*, std::list<Part>> parts_;
};

/// Gives what a `Parser` would for all of the code, but takes from the cache what another file has parsed.
class SharingParser {
public:
    SharingParser(Language language, SyntaxCache& cache) : parser_(language), cache_(cache) {}

    /// The code must outlive the parser.
    Declarations parseFile(const ExpandedCode& code);
    const Statement& bodyOf(const Declaration& function);

private:
    struct Piece {
        Tokens tokens;
        /// Null for the file's own tokens.
        const Passage* passage = nullptr;
    };
    using Pieces = std::span<const Piece>;
    using Part = SyntaxCache::Part;

    static std::vector<Piece> piecesOf(const ExpandedCode& code);
    static PpTokens join(Pieces pieces);
    /// Empty if some are the file's own, or the cache is full.
    Tokens sharedTokensOf(Pieces pieces);
    /// False if what follows them could have changed the result.
    bool parseSection(Pieces pieces, Declarations& into);
    const Part* findPart(Tokens tokens) const;
    const Part& addPart(Tokens tokens, const std::function<void(Part&)>& parse);
    const Part& sharedPart(Tokens tokens, const std::function<void(Part&)>& parse);

    Parser parser_;
    SyntaxCache& cache_;
    std::list<PpTokens> joined_;
    /// Those of which the cache has too many variants.
    std::list<Part> unshared_;
    /// For each stretch of the cache's tokens that is in use, its start by its end.
    std::map<const PpToken*, const PpToken*> shared_;
    std::unordered_map<const Declaration*, const Statement*> bodies_;
};

} // namespace rootsig::code
