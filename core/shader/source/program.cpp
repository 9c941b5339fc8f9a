#include "core/shader/source/program.h"

#include "core/base/limits.h"

namespace rootsig::hlsl {
namespace {

using code::Declaration;
using code::DeclarationKind;
using code::Expression;

constexpr std::string_view bufferKeywords[]{"cbuffer", "tbuffer"};
constexpr uint32_t mostRecordCells = 4096;
constexpr size_t deepestType = 64;

uint32_t wholeNumber(std::optional<double> value) {
    return value && *value >= 0 && *value < unbounded ? static_cast<uint32_t>(*value) : 0;
}

} // namespace

Program::Program(code::SyntaxCache& cache, ConstantEvaluator evaluate)
    : parser({isBuiltInType, bufferKeywords}, cache), evaluate_(std::move(evaluate)) {}

void Program::declareAll(const ExpandedCode& code, std::string_view profilePrefix) {
    profilePrefix_ = profilePrefix;
    resources_.push_back({{.name = "$Globals",
                           .registerClass = RegisterClass::Cbv,
                           .shape = ResourceShape::ConstantBuffer,
                           .bytes = 0,
                           .arrayFree = true}});
    for (const Declaration* declaration : parser.parseFile(code))
        declare(*declaration, globals());
}

Symbol& Program::add(SymbolKind kind, const Declaration& declaration, Scope& scope) {
    Symbol& symbol = symbols_.emplace_back(Symbol{kind, &declaration, &scope});
    Symbol*& slot = scope.symbols[declaration.text()];
    if (slot && slot->kind == SymbolKind::Function)
        symbol.overload = slot;
    return *(slot = &symbol);
}

Symbol* Program::declare(const Declaration& declaration, Scope& scope) {
    switch (declaration.kind) {
    case DeclarationKind::Variable:
        if (declaration.has("static") || declaration.has("groupshared"))
            return &add(SymbolKind::Static, declaration, scope);
        return declaration.scope ? nullptr : declareUniform(declaration, scope);
    case DeclarationKind::Function: return declareFunction(declaration, scope);
    case DeclarationKind::Enumeration: return declareEnumeration(declaration, scope);
    case DeclarationKind::Alias:
        // "using space::name" may name anything.
        if (Symbol* named = declaration.type && declaration.name == declaration.type->token
                                ? find(*declaration.type, scope)
                                : nullptr)
            return scope.symbols[declaration.text()] = named;
        return &add(SymbolKind::Type, declaration, scope);
    case DeclarationKind::Record:
        if (Symbol* general = declaration.specializes.empty() ? nullptr : findMember(declaration.text(), scope))
            return general->overload = &symbols_.emplace_back(Symbol{.kind = SymbolKind::Type,
                                                                     .declaration = &declaration,
                                                                     .scope = &scope,
                                                                     .overload = general->overload});
        return &add(SymbolKind::Type, declaration, scope);
    case DeclarationKind::UsingNamespace:
        if (const Symbol* used = find(*declaration.type, scope); used && used->members)
            scope.used.push_back(used->members);
        return nullptr;
    case DeclarationKind::Block: declareBuffer(declaration, scope); return nullptr;
    case DeclarationKind::Namespace: break;
    }
    Symbol* space = scope.symbols[declaration.text()];
    if (!space || space->kind != SymbolKind::Namespace) {
        space = &add(SymbolKind::Namespace, declaration, scope);
        space->members = declaration.name ? &newScope(scope) : &scope;
    }
    for (const Declaration* member : declaration.members)
        declare(*member, *space->members);
    return space;
}

Symbol* Program::declareFunction(const Declaration& function, Scope& scope) {
    Scope* owner = &scope;
    if (function.scope) {
        const Symbol* space = find(*function.scope, scope);
        const Type* record = findType(*function.scope, scope);
        owner = space && space->members ? space->members : record ? record->members : nullptr;
    }
    if (!owner)
        return nullptr;
    Symbol& symbol = add(SymbolKind::Function, function, *owner);
    if (!function.body.empty() && !owner->record)
        functions_.push_back(&symbol);
    return &symbol;
}

Symbol* Program::declareEnumeration(const Declaration& enumeration, Scope& scope) {
    Symbol& symbol = add(SymbolKind::Type, enumeration, scope);
    symbol.type = enumeration.type ? typeOf(enumeration, scope) : types.numeric(Scalar::Int);
    symbol.members = &newScope(scope);
    std::optional<double> value = -1;
    for (const Declaration* member : enumeration.members) {
        if (member->initializer)
            value = evaluate_(*member->initializer, *symbol.members);
        else if (value)
            ++*value;
        Symbol& constant = add(SymbolKind::Constant, *member, *symbol.members);
        constant.type = symbol.type;
        constant.value = value;
        if (!enumeration.has("class"))
            scope.symbols[member->text()] = &constant;
    }
    return &symbol;
}

Symbol* Program::findMember(const HashedName& name, const Scope& scope, size_t depth) {
    if (Symbol* const* found = scope.symbols.find(name))
        return *found;
    // Namespaces may use each other.
    constexpr size_t deepest = 4;
    for (const Scope* used : scope.used)
        if (Symbol* found = depth < deepest ? findMember(name, *used, scope.record ? depth : depth + 1) : nullptr)
            return found;
    return nullptr;
}

Symbol* Program::find(const Expression& name, Scope& scope) {
    if (name.left) {
        const Symbol* space = find(*name.left, scope);
        const Type* record = space && !space->members ? findType(*name.left, scope) : nullptr;
        const Scope* members = record ? record->members : space ? space->members : nullptr;
        return members ? findMember(name.token->text, *members) : nullptr;
    }
    return findUnqualified(name.token->text, scope);
}

Symbol* Program::findUnqualified(const HashedName& name, const Scope& scope) {
    for (const Scope* each = &scope; each; each = each->parent)
        if (Symbol* found = findMember(name, *each))
            return found;
    return nullptr;
}

Types::Argument Program::argumentOf(const Expression& argument, Scope& scope) {
    if (const Type* type = findType(argument, scope))
        return {type};
    const std::optional<double> value = evaluate_(argument, scope);
    return {value || argument.kind != code::ExpressionKind::Name ? nullptr : types.unknown(), wholeNumber(value)};
}

std::vector<Types::Argument> Program::argumentsOf(std::span<const Expression* const> arguments, Scope& scope) {
    std::vector<Types::Argument> values;
    values.reserve(arguments.size());
    for (const Expression* argument : arguments)
        values.push_back(argumentOf(*argument, scope));
    return values;
}

const Type* Program::findType(const Expression& name, Scope& scope) {
    if (name.kind != code::ExpressionKind::Name)
        return nullptr;
    const HashedName word = name.token->text;
    Symbol* symbol = name.left ? find(name, scope) : findUnqualified(word, scope);
    if (!symbol && name.list.empty())
        return types.builtIn(word, {});
    if (symbol && (symbol->kind != SymbolKind::Type || symbol->type))
        return symbol->kind == SymbolKind::Type ? symbol->type : nullptr;
    std::vector<Types::Argument> arguments = argumentsOf(name.list, scope);
    if (!symbol)
        return types.builtIn(word, arguments);
    for (const Symbol* special = symbol->overload; special && special->kind == SymbolKind::Type;
         special = special->overload) {
        // Which types a partial specialization is for is not followed.
        if (!special->declaration->templateParameters.empty() || depth_ > deepestType)
            return types.unknown();
        ++depth_;
        const bool suits = argumentsOf(special->declaration->specializes, *special->scope) == arguments;
        --depth_;
        if (suits)
            return instantiate(*special->declaration, *special->scope, {});
    }
    const Type* type = instantiate(*symbol->declaration, *symbol->scope, std::move(arguments));
    if (symbol->declaration->templateParameters.empty())
        symbol->type = type;
    return type;
}

void Program::bind(Scope& scope, const Declaration& parameter, Types::Argument argument) {
    Symbol& symbol = add(parameter.type ? SymbolKind::Constant : SymbolKind::Type, parameter, scope);
    symbol.type = parameter.type ? typeOf(parameter, scope) : argument.type ? argument.type : types.unknown();
    if (!argument.type)
        symbol.value = argument.number;
}

const Type* Program::instantiate(const Declaration& declaration, Scope& scope, std::vector<Types::Argument> arguments) {
    // A type that holds itself finds the unknown one here.
    const auto [instance, isNew] = instances_.try_emplace({&declaration, arguments}, types.unknown());
    if (!isNew || depth_ > deepestType || instances_.size() > limits::codeTypes)
        return instance->second;
    ++depth_;
    Scope& own = declaration.templateParameters.empty() ? scope : newScope(scope);
    for (size_t index = 0; index < declaration.templateParameters.size(); ++index) {
        const Declaration& parameter = *declaration.templateParameters[index];
        if (index >= arguments.size())
            arguments.push_back(parameter.initializer ? argumentOf(*parameter.initializer, own)
                                                      : Types::Argument{types.unknown()});
        bind(own, parameter, arguments[index]);
    }
    instance->second =
        declaration.kind == DeclarationKind::Record ? buildRecord(declaration, own) : typeOf(declaration, own);
    --depth_;
    return instance->second;
}

const Type* Program::buildRecord(const Declaration& record, Scope& scope) {
    Type& type = types.newRecord();
    if (const Type* base = record.type ? findType(*record.type, scope) : nullptr; base && base->is(TypeKind::Record)) {
        type = *base;
        type.base = base;
    }
    type.members = &newScope(scope);
    type.members->record = &type;
    if (type.base)
        type.members->used = {type.base->members};
    type.fields.reserve(type.fields.size() + record.members.size());
    add(SymbolKind::Type, record, *type.members).type = &type;
    for (const Declaration* member : record.members) {
        if (member->kind != DeclarationKind::Variable || member->has("static")) {
            declare(*member, *type.members);
            continue;
        }
        const Type* held = typeOf(*member, *type.members);
        while (held->is(TypeKind::Array) && held->element == &type)
            held = held->element;
        if (held == &type || type.cells + held->cells > mostRecordCells)
            return types.unknown();
        const uint32_t offset = packAfter(type.bytes, *held);
        type.fields.push_back({member->text(), member, held, type.cells, offset});
        type.cells += held->cells;
        type.bytes = offset + held->bytes;
        type.holdsResource |= held->holdsResource;
        type.holdsArray |= held->holdsArray;
        // A bit field shares its DWORD in a way that is not followed here.
        type.hasUnknownLayout |= held->hasUnknownLayout || member->initializer;
    }
    return &type;
}

const Type* Program::withDimensions(const Type* type, std::span<const Expression* const> dimensions, Scope& scope) {
    for (auto size = dimensions.rbegin(); size != dimensions.rend(); ++size)
        type = types.arrayOf(type, *size ? wholeNumber(evaluate_(**size, scope)) : unbounded);
    return type;
}

const Type* Program::typeOf(const Declaration& declaration, Scope& scope) {
    const Type* type = declaration.type ? findType(*declaration.type, scope) : nullptr;
    if (const Declaration* own = declaration.inlineType)
        type = own->kind == DeclarationKind::Record ? instantiate(*own, scope, {}) : types.numeric(Scalar::Int);
    if (!type)
        type = types.unknown();
    if (type->is(TypeKind::Numeric) && type->rows != 0 && declaration.has("row_major"))
        type = types.numeric(type->scalar, type->columns, type->rows, true);
    if (declaration.has("unsigned"))
        type = types.withScalar(type, Scalar::Uint);
    return withDimensions(type, declaration.dimensions, scope);
}

const Type* Program::typeOf(Symbol& variable) {
    if (!variable.type) {
        // Its size may name itself.
        variable.type = types.unknown();
        variable.type = typeOf(*variable.declaration, *variable.scope);
    }
    return variable.type;
}

} // namespace rootsig::hlsl
