#include "core/preprocessor/passage.h"

#include "core/preprocessor/expander.h"

#include <mutex>
#include <utility>

namespace rootsig {
namespace {

constexpr size_t mostVariants = 16;
constexpr size_t mostKeptTokens = limits::codeTokens;

bool holdsAt(const Passage& passage, const PassageStart& start) {
    for (size_t index = 0; index < passage.names.size(); ++index) {
        const Directive* definition = index < passage.definitions.size() ? passage.definitions[index] : nullptr;
        const MacroEntry* entry =
            start.macros.mayHave(passage.sketches[index]) ? start.macros.find(passage.names[index]) : nullptr;
        if ((entry ? entry->definition : nullptr) != definition)
            return false;
        // A built-in macro depends on where it is used, and an uncertain one marks the tokens around it.
        if (entry && (entry->builtIn != BuiltIn::None || start.conditions[entry->condition].uncertainty))
            return false;
    }
    return passage.filter == start.filter;
}

/// False if one is a macro of the main file.
bool noteNames(const NameSet& names, const PassageStart& start, Passage& passage) {
    passage.names.assign(names.begin(), names.end());
    std::ranges::partition(passage.names,
                           [&](const std::string& name) { return start.macros.definitionOf(name) != nullptr; });
    for (const std::string& name : passage.names) {
        passage.sketches.push_back(MacroTable::sketchOf(name));
        if (const Directive* definition = start.macros.definitionOf(name))
            passage.definitions.push_back(definition);
    }
    return std::ranges::none_of(passage.definitions, [&](const Directive* definition) {
        return definition->operand.file == &start.main.source();
    });
}

/// False if the last macro reaches past the code or leaves something to the token after it, or if there are too many.
bool expandAlone(const PassageStart& start, Dependencies& used, PpTokens& tokens) {
    PpLexer code = start.code;
    // Growing would copy them all several times.
    constexpr size_t usualBytesPerToken = 4;
    tokens.reserve(std::min((start.end.span.begin - code.position()) / usualBytesPerToken, mostKeptTokens));
    bool hasEnded = false;
    Expander expander(start.macros, used, [&] {
        const PpToken token = code.next();
        hasEnded = token.kind == PpKind::End;
        return token;
    });
    try {
        for (PpToken token = expander.next(); token.kind != PpKind::End; token = expander.next()) {
            if (hasEnded || tokens.size() >= mostKeptTokens)
                return false;
            tokens.push_back(token);
            if (expander.isIdle())
                used.clear();
        }
    } catch (const LimitReached&) {
        return false;
    }
    return !tokens.empty() && used.macros.empty() && used.conditions.empty() && !start.macros.overflow();
}

/// Null if it depends on more than the macros of includes and of the command line.
std::unique_ptr<Passage> expand(const PassageStart& start) {
    MacroTable& macros = start.macros;
    auto passage = std::make_unique<Passage>();
    NameSet names;
    Dependencies used{.names = &names};
    const size_t counter = macros.counter;
    const size_t produced = macros.producedTokens;
    const uint32_t runBefore = macros.startRun(nullptr);
    const bool standsAlone = expandAlone(start, used, passage->tokens);
    macros.counter = counter;
    passage->producedTokens = std::exchange(macros.producedTokens, produced) - produced;
    passage->filter = start.filter;
    if (!standsAlone || !noteNames(names, start, *passage) || !holdsAt(*passage, start) || !start.filter(*passage))
        return nullptr;
    for (PpToken& token : passage->tokens) {
        token.run -= std::min(token.run, runBefore);
        // The preprocessor's own pool holds the text of pasted and continued tokens.
        if (token.text.data() != (*token.file)->content().data() + token.begin)
            token.text = passage->pool.keep(std::string(token.text));
    }
    passage->openedBraces = bracesOpenedBy(passage->tokens);
    return passage;
}

} // namespace

ptrdiff_t bracesOpenedBy(std::span<const PpToken> tokens) {
    ptrdiff_t opened = 0;
    for (const PpToken& token : tokens)
        opened += token.is("{") ? 1 : token.is("}") ? -1 : 0;
    return opened;
}

const Passage* PassageCache::Variants::find(const PassageStart& start) const {
    const auto found = std::ranges::find_if(passages, [&](const auto& passage) { return holdsAt(*passage, start); });
    return found == passages.end() ? nullptr : found->get();
}

const Passage* PassageCache::find(const PassageStart& start) {
    std::shared_lock lock(mutex_);
    const auto variants = byEnd_.find(&start.end);
    if (const Passage* known = variants == byEnd_.end() ? nullptr : variants->second.find(start))
        return known;
    if (variants != byEnd_.end() && variants->second.misses > mostVariants)
        return nullptr;
    lock.unlock();
    return add(start);
}

const Passage* PassageCache::add(const PassageStart& start) {
    std::unique_lock lock(mutex_);
    Variants& variants = byEnd_[&start.end];
    const size_t misses = ++variants.misses;
    if (misses == 1 || misses > mostVariants || keptTokens_ >= mostKeptTokens)
        return nullptr;
    lock.unlock();
    std::unique_ptr<Passage> passage = expand(start);
    if (!passage)
        return nullptr;
    lock.lock();
    // Another thread may have been quicker, and what is parsed is shared by passage.
    if (const Passage* known = variants.find(start))
        return known;
    keptTokens_ += passage->tokens.size();
    return variants.passages.emplace_back(std::move(passage)).get();
}

} // namespace rootsig
