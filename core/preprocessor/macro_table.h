#pragma once

#include "core/base/limits.h"
#include "core/base/name_map.h"
#include "core/preprocessor/condition_graph.h"
#include "core/preprocessor/macro.h"
#include "core/preprocessor/scanned_file.h"

#include <bitset>
#include <memory_resource>
#include <unordered_map>

namespace rootsig {

enum class BuiltIn : uint8_t {
    None,
    Line,
    FileName,
    BaseFile,
    IncludeLevel,
    Counter,
    Time,
    Pragma,
    HasInclude,
    /// __has_feature and its kin.
    AsksTheCompiler
};

/// What is known of a name, defined or not.
struct MacroEntry {
    const Directive* definition = nullptr;
    BuiltIn builtIn = BuiltIn::None;
    /// The conditions that could have made it something else.
    ConditionId condition = 0;
    Override override = Override::Freely;
    /// A #define or #undef was reached for it.
    bool settled = false;
    bool onCommandLine = false;
    bool expanding = false;

    bool isDefined() const { return definition || builtIn != BuiltIn::None; }
};

/// What the built-in macros say of the file that is being read, after any #line.
struct PresumedPosition {
    std::string_view baseFile;
    std::string_view file;
    ptrdiff_t lineShift = 0;
    size_t includeLevel = 0;
};

/// State that every expander of one preprocessor run shares.
class MacroTable {
public:
    using Entries = std::pmr::unordered_map<std::string_view, MacroEntry, NameHash>;

    MacroTable();

    /// Makes an entry if there is none.
    MacroEntry& entryFor(std::string_view name);
    MacroEntry* find(std::string_view name) {
        return !name.empty() && mayHave(sketchOf(name)) ? lookUp(name) : nullptr;
    }
    static uint16_t sketchOf(std::string_view name) {
        const auto code = [&](size_t index) { return size_t{static_cast<unsigned char>(name[index])}; };
        return static_cast<uint16_t>(
            (((code(0) * 61 + code(name.size() / 2)) * 61 + code(name.size() - 1)) * 61 + name.size()) % sketches);
    }
    /// False if no name with that sketch has an entry.
    bool mayHave(uint16_t sketch) const { return mayBeEntered_[sketch]; }
    const Entries& entries() const { return entries_; }
    /// Null if the name is not defined.
    const Directive* definitionOf(std::string_view name);
    uint32_t startRun(const Macro* macro);

    /// Most macros are never used, so each is read when it is first asked for.
    const Macro& macroOf(const Directive& definition);
    /// The tokens after the directive's name.
    PpTokens operandsOf(const Directive& directive);
    /// The directive at which those two passed the limit on tokens. They have given none since.
    const Directive* overflow() const { return overflow_; }

    /// For each run, the macro that it is an expansion of; null for a stretch of file.
    std::vector<const Macro*> runs{nullptr};
    TextPool pool;
    PresumedPosition position;
    size_t counter = 0;
    size_t producedTokens = 0;
    size_t allowance = limits::expandedTokens;

private:
    static constexpr size_t sketches = size_t{1} << 15;

    MacroEntry* lookUp(std::string_view name);
    PpTokens readRest(PpLexer lexer, const Directive& directive);

    std::pmr::monotonic_buffer_resource memory_;
    Entries entries_{&memory_};
    /// Most names are no macros, and this says so without hashing all of the name.
    std::bitset<sketches> mayBeEntered_;
    std::pmr::unordered_map<const Directive*, Macro> macros_{&memory_};
    size_t readTokens_ = 0;
    const Directive* overflow_ = nullptr;
};

} // namespace rootsig
