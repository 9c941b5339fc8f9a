#pragma once

#include "core/preprocessor/macro_table.h"

#include <memory>
#include <shared_mutex>

namespace rootsig {

struct Passage;

/// Whether a reader can do without the passage's tokens.
using PassageFilter = bool (*)(const Passage&);

/// The code between two directives of an include, with its macros expanded. It is the same for every file in which its
/// names mean the same.
struct Passage {
    /// Each name that the expansion looked up.
    std::vector<std::string> names;
    /// Their `MacroTable::sketchOf`, which rules out most of them at once.
    std::vector<uint16_t> sketches;
    /// Those of the first names. The others were no macros.
    std::vector<const Directive*> definitions;
    /// Never empty. Their runs count from 0, which is the include itself.
    PpTokens tokens;
    /// What it cost of the allowance.
    size_t producedTokens = 0;
    /// See `bracesOpenedBy`.
    ptrdiff_t openedBraces = 0;
    TextPool pool;
    /// The one that has let it pass.
    PassageFilter filter = nullptr;
};

/// Less those that they close.
ptrdiff_t bracesOpenedBy(std::span<const PpToken> tokens);

/// The code that a preprocessor has given or passed over.
struct ExpandedCode {
    PpTokens own;
    /// Each with the index of the own token that it stands before.
    std::vector<std::pair<size_t, const Passage*>> passages;
    /// Of all the tokens. It stops soon after their limit.
    size_t size = 0;
};

/// Where a preprocessor stands, at the start of an include's code.
struct PassageStart {
    /// The directive after the code.
    const Directive& end;
    PpLexer code;
    MacroTable& macros;
    const ConditionGraph& conditions;
    /// It dies before the cache, so no passage may use its macros.
    const ScannedFile& main;
    PassageFilter filter = nullptr;
};

/// The passages of all includes, for any number of threads.
class PassageCache {
public:
    /// Null if the code cannot be shared, and also the first time, since most code is only read once.
    const Passage* find(const PassageStart& start);

private:
    struct Variants {
        size_t misses = 0;
        std::vector<std::unique_ptr<const Passage>> passages;

        const Passage* find(const PassageStart& start) const;
    };

    const Passage* add(const PassageStart& start);

    std::shared_mutex mutex_;
    std::unordered_map<const Directive*, Variants> byEnd_;
    size_t keptTokens_ = 0;
};

} // namespace rootsig
