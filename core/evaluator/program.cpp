#include "core/evaluator/program.h"

#include <utility>

namespace rootsig::cpp {
namespace {

using code::Declaration;
using code::DeclarationKind;
using code::Expression;

/// A definition is not matched with a prototype that lies further back.
constexpr size_t mostOverloads = 256;

/// The name of a parameter's type and its modifiers, which is the same in a prototype and in the definition.
std::string spellingOf(const Declaration& parameter) {
    std::string spelling;
    const Expression* type = parameter.type;
    for (; type && type->kind == code::ExpressionKind::Modified; type = type->left)
        if (type->token->kind == PpKind::Punctuator)
            spelling += type->token->text;
    return type ? spelling += type->token->text : spelling;
}

bool isSameFunction(const Declaration& first, const Declaration& second) {
    return first.has("const this") == second.has("const this") &&
           std::ranges::equal(first.members, second.members, [](const Declaration* one, const Declaration* other) {
               return spellingOf(*one) == spellingOf(*other);
           });
}

} // namespace

Program::Program(Services services, std::vector<const SourcePtr*> sources)
    : parser({[](std::string_view) { return false; }, {}, true}), services_(std::move(services)),
      sources_(std::move(sources)) {}

Symbol& Program::add(std::string_view name, Symbol symbol) {
    Symbol& added = symbols_.emplace_back(std::move(symbol));
    added.previous = std::exchange(added.scope->symbols[name], &added);
    return added;
}

Symbol& Program::add(SymbolKind kind, const Declaration& declaration, Scope& scope) {
    Symbol& added = add(declaration.text(), {kind, &declaration, &scope, &declaration});
    const bool isShared =
        (kind == SymbolKind::Function || (kind == SymbolKind::Variable && !declaration.has("const"))) &&
        !declaration.has("static") && !declaration.has("constexpr");
    if (!isShared && !scope.isBlock && !scope.owner && declaration.name &&
        std::ranges::count(sources_, declaration.name->file) != 0)
        added.privateTo = declaration.name->file;
    return added;
}

bool Program::isVisible(const Symbol& symbol, const PpToken* use) const {
    return !symbol.privateTo || !use || use->file == symbol.privateTo || std::ranges::count(sources_, use->file) == 0;
}

Symbol* Program::findMember(std::string_view name, const Scope& scope, const PpToken* use, size_t depth) {
    // Namespaces may use each other.
    constexpr size_t deepest = 6;
    if (const auto found = scope.symbols.empty() ? scope.symbols.end() : scope.symbols.find(name);
        found != scope.symbols.end())
        for (Symbol* symbol = found->second; symbol; symbol = symbol->previous)
            if (isVisible(*symbol, use))
                return symbol;
    for (const Scope* used : scope.used)
        if (Symbol* symbol = depth < deepest ? findMember(name, *used, use, depth + (used->owner ? 1 : 2)) : nullptr)
            return symbol;
    return nullptr;
}

Symbol* Program::find(std::string_view name, const Scope& scope, const PpToken* use) {
    for (const Scope* outer = &scope; outer; outer = outer->parent)
        if (Symbol* symbol = findMember(name, *outer, use))
            return symbol;
    return nullptr;
}

/// A `using` declaration or a namespace's alias stands for whatever it names.
Symbol* Program::followAlias(Symbol* symbol) {
    if (!symbol || symbol->kind != SymbolKind::Alias || symbol->type || symbol->declaration->has("typedef"))
        return symbol;
    const Declaration& alias = *symbol->declaration;
    if (alias.type->kind != code::ExpressionKind::Name || !alias.type->list.empty() || symbol->isBusy)
        return symbol;
    symbol->isBusy = true;
    Symbol* target =
        find(*alias.type, alias.type->token == alias.name && !alias.type->left ? globals() : *symbol->scope);
    symbol->isBusy = false;
    return target || alias.type->token == alias.name ? target : symbol;
}

Symbol* Program::find(const Expression& name, Scope& scope) {
    if (name.kind != code::ExpressionKind::Name)
        return nullptr;
    if (!name.left) {
        const bool isGlobal = !name.tokens.empty() && name.tokens.front().is("::");
        return followAlias(find(name.token->text, isGlobal ? globals() : scope, name.token));
    }
    const Scope* outer = scopeNamed(*name.left, scope);
    return outer ? followAlias(findMember(name.token->text, *outer, name.token)) : nullptr;
}

Scope* Program::scopeNamed(const Expression& name, Scope& scope) {
    Symbol* symbol = find(name, scope);
    if (symbol && symbol->kind == SymbolKind::Namespace)
        return symbol->members;
    const Type* type = symbol ? typeOf(*symbol, &name, scope) : nullptr;
    return type ? type->scope : nullptr;
}

Scope& Program::namespaceNamed(const PpToken& name, const Expression* outer, Scope& scope) {
    Scope& parent = outer ? namespaceNamed(*outer->token, outer->left, scope) : scope;
    const auto known = parent.symbols.find(name.text);
    if (known != parent.symbols.end() && known->second->kind == SymbolKind::Namespace)
        return *known->second->members;
    Scope& members = scopes_.emplace_back(Scope{&parent});
    add(name.text, {.kind = SymbolKind::Namespace, .scope = &parent, .members = &members});
    return members;
}

void Program::declareNamespace(const Declaration& space, Scope& scope) {
    Scope& members = space.name ? namespaceNamed(*space.name, space.scope, scope) : scope;
    if (space.has("inline") && std::ranges::count(scope.used, &members) == 0)
        scope.used.push_back(&members);
    for (const Declaration* member : space.members) {
        Symbol* symbol = declare(*member, members);
        if (symbol && !space.name && member->name && std::ranges::count(sources_, member->name->file) != 0)
            symbol->privateTo = member->name->file;
    }
}

Symbol* Program::declareFunction(const Declaration& function, Scope& scope) {
    if (function.has("friend") || function.has("delete") || function.has("default"))
        return nullptr;
    Scope* owner = function.scope ? scopeNamed(*function.scope, scope) : &scope;
    const bool isConstructor = owner && owner->owner && !function.type && function.text() == owner->owner->name;
    // The class of a definition may be a template, or be declared in a header that is missing.
    Scope& home = owner ? *owner : scopes_.emplace_back(Scope{&scope});
    const std::string_view name = isConstructor ? "" : function.text();
    Symbol* same = nullptr;
    size_t lookalikes = 0;
    const auto known = home.symbols.find(name);
    size_t compared = 0;
    for (Symbol* other = known == home.symbols.end() ? nullptr : known->second; other && ++compared < mostOverloads;
         other = other->previous) {
        if (other->kind != SymbolKind::Function || !isVisible(*other, function.name))
            continue;
        if (isSameFunction(*other->prototype, function)) {
            same = other;
            lookalikes = 1;
            break;
        }
        // A type may have two names, but a definition outside its class must belong to some prototype.
        if (function.scope && other->declaration->body.empty() &&
            other->prototype->members.size() == function.members.size()) {
            same = other;
            ++lookalikes;
        }
    }
    if (lookalikes != 1)
        same = isConstructor ? &add(name, {SymbolKind::Function, &function, &home, &function})
                             : &add(SymbolKind::Function, function, home);
    else if (!same->declaration->body.empty())
        return same;
    if (!function.body.empty()) {
        same->declaration = &function;
        functions_.push_back(same);
    }
    return same;
}

Symbol* Program::declareVariable(const Declaration& variable, Scope& scope) {
    Scope* owner = variable.scope ? scopeNamed(*variable.scope, scope) : &scope;
    if (!owner || !variable.name)
        return nullptr;
    if (!variable.scope && scope.owner && !variable.has("static"))
        return &add(SymbolKind::Field, variable, scope);
    const auto known = owner->symbols.find(variable.text());
    Symbol* same = known == owner->symbols.end() || scope.isBlock ? nullptr : known->second;
    if (!same || same->kind != SymbolKind::Variable || !isVisible(*same, variable.name)) {
        Symbol& added = add(SymbolKind::Variable, variable, *owner);
        added.privateTo = variable.has("extern") ? nullptr : added.privateTo;
        return variables_.emplace_back(&added);
    }
    if (!same->declaration->initializer && (variable.initializer || !variable.has("extern")))
        same->declaration = &variable;
    return same;
}

Symbol* Program::declareType(const Declaration& type, Scope& scope) {
    Scope* owner = type.scope ? scopeNamed(*type.scope, scope) : &scope;
    if (!owner)
        return nullptr;
    const auto known = owner->symbols.find(type.text());
    Symbol* same = known == owner->symbols.end() || !isVisible(*known->second, type.name) ? nullptr : known->second;
    if (same && (same->kind == SymbolKind::Type || same->kind == SymbolKind::Alias)) {
        // Which specialization applies is not worked out, so none of them is known.
        if (!type.specializes.empty())
            same->type = types.unknownNamed(type.text());
        if (!same->declaration->members.empty() || type.members.empty() || same->kind == SymbolKind::Alias)
            return nullptr;
    }
    Symbol* symbol =
        type.name ? &add(type.kind == DeclarationKind::Alias ? SymbolKind::Alias : SymbolKind::Type, type, *owner)
                  : nullptr;
    if (type.kind == DeclarationKind::Enumeration)
        instantiate(type, *owner, {});
    else if (symbol && type.kind == DeclarationKind::Record && !scope.isBlock)
        records_.push_back(symbol);
    return symbol;
}

Symbol* Program::declare(const Declaration& declaration, Scope& scope) {
    switch (declaration.kind) {
    case DeclarationKind::Variable: return declareVariable(declaration, scope);
    case DeclarationKind::Function: return declareFunction(declaration, scope);
    case DeclarationKind::Namespace: declareNamespace(declaration, scope); return nullptr;
    case DeclarationKind::UsingNamespace:
        if (Scope* used = scopeNamed(*declaration.type, scope); used && std::ranges::count(scope.used, used) == 0)
            scope.used.push_back(used);
        return nullptr;
    default: return declareType(declaration, scope);
    }
}

void Program::declareMembersIn(const SourcePtr* file) {
    // Each may add the records that are nested in it.
    for (size_t index = 0; index < records_.size(); ++index) // NOLINT(modernize-loop-convert)
        if (Symbol& record = *records_[index]; record.declaration->name->file == file)
            typeOf(record, nullptr, *record.scope);
}

} // namespace rootsig::cpp
