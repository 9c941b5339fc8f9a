#include "core/preprocessor/macro_table.h"

namespace rootsig {

MacroTable::MacroTable() {
    using enum BuiltIn;
    constexpr std::pair<std::string_view, BuiltIn> builtIns[]{{"__LINE__", Line},
                                                              {"__FILE__", FileName},
                                                              {"__BASE_FILE__", BaseFile},
                                                              {"__INCLUDE_LEVEL__", IncludeLevel},
                                                              {"__COUNTER__", Counter},
                                                              {"__DATE__", Time},
                                                              {"__TIME__", Time},
                                                              {"__TIMESTAMP__", Time},
                                                              {"_Pragma", Pragma},
                                                              {"__has_include", HasInclude},
                                                              {"__has_include_next", AsksTheCompiler},
                                                              {"__has_feature", AsksTheCompiler},
                                                              {"__has_extension", AsksTheCompiler},
                                                              {"__has_builtin", AsksTheCompiler},
                                                              {"__has_attribute", AsksTheCompiler},
                                                              {"__has_cpp_attribute", AsksTheCompiler},
                                                              {"__has_declspec_attribute", AsksTheCompiler},
                                                              {"__has_warning", AsksTheCompiler},
                                                              {"__is_identifier", AsksTheCompiler}};
    for (const auto& [name, builtIn] : builtIns)
        entryFor(name) = {.builtIn = builtIn, .override = Override::None, .settled = true};
}

MacroEntry& MacroTable::entryFor(std::string_view name) {
    mayBeEntered_[sketchOf(name)] = true;
    return entries_[name];
}

MacroEntry* MacroTable::lookUp(std::string_view name) {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : &found->second;
}

const Directive* MacroTable::definitionOf(std::string_view name) {
    const MacroEntry* entry = find(name);
    return entry ? entry->definition : nullptr;
}

uint32_t MacroTable::startRun(const Macro* macro) {
    runs.push_back(macro);
    return static_cast<uint32_t>(runs.size() - 1);
}

const Macro& MacroTable::macroOf(const Directive& definition) {
    Macro& macro = macros_[&definition];
    if (!macro.definition) {
        PpLexer lexer = definition.lexerFrom(definition.operand.end, pool);
        macro = readMacroHead(definition.operand, lexer).value();
        macro.body = readRest(lexer, definition);
        macro.definition = &definition;
    }
    return macro;
}

PpTokens MacroTable::operandsOf(const Directive& directive) {
    return readRest(directive.lexerFrom(directive.operand.begin, pool), directive);
}

PpTokens MacroTable::readRest(PpLexer lexer, const Directive& directive) {
    PpTokens tokens;
    while (!overflow_) {
        const PpToken token = lexer.next();
        if (token.kind == PpKind::End)
            return tokens;
        tokens.push_back(token);
        if (++readTokens_ > limits::directiveTokens)
            overflow_ = &directive;
    }
    return {};
}

} // namespace rootsig
