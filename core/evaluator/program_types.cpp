#include "core/evaluator/program.h"

#include "core/base/limits.h"

namespace rootsig::cpp {
namespace {

using code::Declaration;
using code::DeclarationKind;
using code::Expression;
using enum code::ExpressionKind;

constexpr size_t deepestType = 64;
constexpr size_t mostClasses = 128;

uint64_t roundedUp(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

bool isVirtualMember(const Declaration* member) {
    return member->has("virtual");
}

bool hasVirtualTable(const Type& record) {
    const auto isSuchABase = [](const DataMember& part) { return !part.declaration && hasVirtualTable(*part.type); };
    return record.is(TypeKind::Record) && (std::ranges::any_of(record.declaration->members, isVirtualMember) ||
                                           std::ranges::any_of(record.layout().members, isSuchABase));
}

/// A struct or union with no name, that no member has as its type.
bool isAnonymous(const Declaration& member, const Declaration& record) {
    return member.kind == DeclarationKind::Record && !member.name &&
           std::ranges::count(record.members, &member, &Declaration::inlineType) == 0;
}

/// Puts the members of one record after each other, or for a union over each other.
class Placer {
public:
    Placer(Layout& layout, bool isUnion) : layout_(layout), isUnion_(isUnion) {}

    void place(DataMember member, uint64_t alignment, std::optional<uint64_t> bits = {}) {
        const Layout& own = member.type->layout();
        const bool isEmptyBase = !member.declaration && own.isKnown && own.members.empty() && own.size == 1;
        const uint64_t size = isEmptyBase ? 0 : own.size;
        alignment = std::max(alignment, own.alignment);
        if (bits && *bits != 0 && unitSize_ == size && *bits <= bitsLeft_) {
            member.offset = layout_.members.back().offset;
        } else {
            member.offset = isUnion_ ? 0 : roundedUp(layout_.size, alignment);
            hasPadding_ |= !isUnion_ && member.offset != layout_.size;
            unitSize_ = bits ? size : 0;
            bitsLeft_ = bits.value_or(0) == 0 ? 0 : size * 8;
        }
        bitsLeft_ -= std::min(bitsLeft_, bits.value_or(0));
        layout_.size = std::min(std::max(layout_.size, member.offset + size), largestObject);
        layout_.alignment = std::max(layout_.alignment, alignment);
        layout_.isKnown &= own.isKnown && bits != 0;
        layout_.isWatched |= own.isWatched;
        layout_.runsCode |= own.runsCode || (member.declaration && member.declaration->initializer);
        layout_.members.push_back(member);
    }

    /// Returns whether there is padding anywhere.
    bool finish() {
        const uint64_t used = layout_.size;
        layout_.size = roundedUp(std::max<uint64_t>(used, 1), layout_.alignment);
        return hasPadding_ || layout_.size != used;
    }

private:
    Layout& layout_;
    bool isUnion_;
    bool hasPadding_ = false;
    /// Of the integer that the last bit field is in.
    uint64_t unitSize_ = 0;
    uint64_t bitsLeft_ = 0;
};

} // namespace

const Type* Program::findType(const Expression& expression, Scope& scope) {
    if (expression.kind == Name && expression.token->text == "__element" && expression.list.size() == 1) {
        const Type* whole = typeOf(expression.list.front(), scope).type;
        return whole->is(TypeKind::Array) ? whole->element : whole;
    }
    if (expression.kind == Name) {
        Symbol* symbol = find(expression, scope);
        return symbol ? typeOf(*symbol, &expression, scope) : nullptr;
    }
    const bool isType = expression.kind == Fundamental || expression.kind == Modified ||
                        (expression.kind == Call && expression.left && expression.left->token->text == "decltype") ||
                        (expression.kind == Index && expression.left && findType(*expression.left, scope));
    return isType ? typeOf(&expression, scope).type : nullptr;
}

const Type* Program::arrayOf(const Type* element, const Expression* size, Scope& scope) {
    const std::optional<int64_t> count = size ? services_.constant(*size, scope) : std::nullopt;
    return types.arrayOf(element, count && *count >= 0 ? std::optional<uint64_t>(*count) : std::nullopt);
}

/// After `struct`, a variable of the same name hides nothing.
const Type* Program::taggedType(const Expression& name, Scope& scope) {
    for (Symbol* symbol = find(name, scope); symbol; symbol = symbol->previous)
        if (const Type* type = typeOf(*symbol, &name, scope))
            return type;
    return types.unknownNamed(name.token->text);
}

QualifiedType Program::typeOf(const Expression* expression, Scope& scope, QualifiedType base) {
    if (!expression)
        return {base.type ? base.type : types.unknown(), base.isConst};
    if (expression->kind == Modified && expression->token->kind == PpKind::Identifier &&
        expression->token->text != "const")
        return {taggedType(*expression->left, scope), base.isConst};
    if (expression->kind == Modified || expression->kind == Index) {
        const auto [inner, isConst] = typeOf(expression->left, scope, base);
        if (expression->kind == Index)
            return {arrayOf(inner, expression->right, scope), isConst};
        if (expression->token->kind != PpKind::Punctuator)
            return {inner, true};
        return {expression->token->is("*") ? types.pointerTo(inner, isConst) : types.referenceTo(inner, isConst)};
    }
    const Type* type = expression->kind == Fundamental ? types.spelled(expression->tokens)
                       : expression->kind == Name      ? findType(*expression, scope)
                       : expression->list.size() == 1  ? services_.typeOf(*expression->list.front(), scope)
                                                       : nullptr;
    return {type ? type : types.unknownNamed(expression->token->text), base.isConst};
}

QualifiedType Program::typeOf(const Declaration& declaration, Scope& scope) {
    const Type* own = declaration.inlineType ? instantiate(*declaration.inlineType, scope, {}) : nullptr;
    // A std::array may take its arguments from its items.
    const Expression* items = declaration.initializer;
    const Symbol* named =
        declaration.type && items && items->kind == List && !items->list.empty() && declaration.type->list.empty()
            ? find(*declaration.type, scope)
            : nullptr;
    if (named && named->kind == SymbolKind::Type && named->declaration->text() == "array" &&
        named->declaration->templateParameters.size() == 2)
        return {instantiate(*named->declaration, *named->scope,
                            {{services_.typeOf(*items->list.front(), scope)}, {nullptr, items->list.size()}}),
                declaration.has("const") || declaration.has("constexpr")};
    QualifiedType read = typeOf(declaration.type, scope, {own, declaration.has("const")});
    for (auto size = declaration.dimensions.rbegin(); size != declaration.dimensions.rend(); ++size)
        read.type = arrayOf(read.type, *size, scope);
    read.isConst |= declaration.has("constexpr");
    return read;
}

const Type* Program::typeOf(Symbol& symbol, const Expression* name, Scope& scope) {
    if (symbol.kind != SymbolKind::Type && symbol.kind != SymbolKind::Alias)
        return nullptr;
    if (symbol.type || symbol.isBusy || depth_ > deepestType)
        return symbol.type;
    const Nesting nesting(depth_);
    const Declaration& declaration = *symbol.declaration;
    const bool isTemplate = !declaration.templateParameters.empty();
    const std::vector<TemplateArgument> arguments = name ? argumentsOf(*name, scope) : std::vector<TemplateArgument>();
    symbol.isBusy = symbol.kind == SymbolKind::Alias;
    const Type* type = symbol.kind == SymbolKind::Type ? instantiate(declaration, *symbol.scope, arguments)
                       : isTemplate
                           ? typeOf(declaration, bind(declaration.templateParameters, arguments, *symbol.scope)).type
                           : typeOf(declaration, *symbol.scope).type;
    symbol.isBusy = false;
    // The record that an alias names may only be declared later.
    if (!isTemplate && !type->is(TypeKind::Unknown))
        symbol.type = type;
    return type;
}

std::vector<TemplateArgument> Program::argumentsOf(const Expression& name, Scope& scope) {
    std::vector<TemplateArgument> arguments;
    for (const Expression* argument : name.list) {
        const bool isUndeclared = argument->kind == Name && !find(*argument, scope);
        const Type* type = isUndeclared ? types.unknownNamed(argument->token->text) : findType(*argument, scope);
        arguments.push_back({type, type ? std::nullopt : services_.constant(*argument, scope)});
    }
    return arguments;
}

void Program::bind(const Declaration& parameter, const TemplateArgument& argument, Scope& scope) {
    static constexpr Cause notGiven{Cause::Kind::Undeclared};
    if (!parameter.type) {
        add(parameter.text(),
            {SymbolKind::Type, &parameter, &scope, &parameter, argument.type ? argument.type : types.unknown()});
        return;
    }
    const Type* type = typeOf(parameter, scope).type;
    add(parameter.text(), {SymbolKind::Enumerator, &parameter, &scope, &parameter}).operand =
        Operand{type->isInteger() ? type : types.integer(8),
                argument.number ? Value::integer(*argument.number) : Value::unknown(&notGiven)};
}

Scope& Program::bind(const code::Declarations& parameters, std::span<const TemplateArgument> arguments, Scope& parent) {
    Scope& scope = newScope(parent);
    for (size_t index = 0; index < parameters.size(); ++index) {
        const Declaration& parameter = *parameters[index];
        TemplateArgument argument = index < arguments.size() ? arguments[index] : TemplateArgument();
        if (index >= arguments.size() && parameter.initializer)
            argument = parameter.type ? TemplateArgument{nullptr, services_.constant(*parameter.initializer, scope)}
                                      : TemplateArgument{findType(*parameter.initializer, scope)};
        bind(parameter, argument, scope);
    }
    return scope;
}

const Type* Program::makeEnumeration(const Declaration& enumeration, Scope& scope) {
    const Type* base = enumeration.type ? typeOf(enumeration.type, scope).type : types.integer();
    Type& type =
        types.add({TypeKind::Integer, enumeration.text(), base->isInteger() ? base->bytes : 4, base->isSigned});
    type.layOut = [&type, base](Layout& layout) { layout = {{}, type.bytes, type.bytes, base->isInteger()}; };
    type.declaration = &enumeration;
    type.scope = &scopes_.emplace_back(Scope{&scope, &type});
    for (const Declaration* enumerator : enumeration.members) {
        add(SymbolKind::Enumerator, *enumerator, *type.scope);
        if (!enumeration.has("class"))
            add(SymbolKind::Enumerator, *enumerator, scope).members = type.scope;
    }
    return &type;
}

const Type* Program::instantiate(const Declaration& declaration, Scope& scope,
                                 std::vector<TemplateArgument> arguments) {
    const Type*& known = instances_[{&declaration, &scope, arguments}];
    if (known || declaration.kind == DeclarationKind::Enumeration)
        return known ? known : known = makeEnumeration(declaration, scope);
    if (types.count() > limits::codeTypes)
        return known = types.unknown();
    Scope& outer =
        declaration.templateParameters.empty() ? scope : bind(declaration.templateParameters, arguments, scope);
    Type& record = types.add({.kind = TypeKind::Record, .name = declaration.text(), .declaration = &declaration});
    known = &record;
    record.arguments = std::move(arguments);
    record.scope = &scopes_.emplace_back(Scope{&outer, &record});
    add(record.name.empty() ? " " : record.name, {SymbolKind::Type, &declaration, record.scope, &declaration, &record});
    std::vector<const Type*> bases;
    for (const Expression* name : declaration.bases) {
        // One that is still being declared would come to hold itself.
        const Type* base = typeOf(name, outer).type;
        if (bases.emplace_back(base->layOut ? base : types.unknown())->scope)
            record.scope->used.push_back(base->scope);
    }
    record.layOut = [this, &record, bases](Layout& layout) { layOut(record, bases, layout); };
    for (const Declaration* member : declaration.members) {
        declare(*member, *record.scope);
        if (isAnonymous(*member, declaration))
            if (Scope* inner = instantiate(*member, *record.scope, {})->scope)
                record.scope->used.push_back(inner);
    }
    return &record;
}

uint64_t Program::alignmentOf(const Declaration& declaration, Scope& scope, Layout& layout) {
    constexpr int64_t widest = 8192;
    if (!declaration.alignment)
        return 1;
    const Type* type = findType(*declaration.alignment, scope);
    const std::optional<int64_t> bytes =
        type ? std::optional<int64_t>(type->layout().alignment) : services_.constant(*declaration.alignment, scope);
    layout.isKnown &= bytes > 0 && bytes <= widest;
    return static_cast<uint64_t>(std::clamp<int64_t>(bytes.value_or(1), 1, widest));
}

void Program::layOut(const Type& record, std::vector<const Type*> bases, Layout& layout) {
    const Declaration& declaration = *record.declaration;
    Scope& scope = *record.scope;
    const Nesting nesting(depth_);
    Placer placer(layout, declaration.has("union"));
    // A macro in the head may align it.
    layout.isKnown = !declaration.isDamaged && declaration.attributes.empty() && depth_ <= deepestType;
    layout.isWatched = services_.isWatched(record.name);
    layout.runsCode = scope.symbols.contains("");
    layout.alignment = alignmentOf(declaration, scope, layout);
    // Classes that inherit one base on many ways would make each search through them take for ever.
    for (const Type*& base : bases) {
        if (depth_ > deepestType || layout.classes + base->layout().classes > mostClasses)
            base = types.unknown();
        layout.classes += base->layout().classes;
    }
    if (std::ranges::any_of(declaration.members, isVirtualMember) &&
        std::ranges::none_of(bases, [](const Type* base) { return hasVirtualTable(*base); }))
        layout.size = layout.alignment = std::max<uint64_t>(layout.alignment, 8);
    for (const Type* base : bases)
        placer.place({{}, base, 0, nullptr, &record}, 1);
    for (const Declaration* member : declaration.members) {
        // A macro that reads as a call may stand for members.
        layout.isKnown &= member->kind != DeclarationKind::Function || member->type || member->text() == "~" ||
                          member->text() == record.name;
        const bool isPart = isAnonymous(*member, declaration);
        if (depth_ > deepestType || (!isPart && (member->kind != DeclarationKind::Variable || member->has("static"))))
            continue;
        const Type* type = isPart ? instantiate(*member, scope, {}) : typeOf(*member, scope).type;
        const std::optional<uint64_t> bits =
            member->bitWidth ? std::optional<uint64_t>(services_.constant(*member->bitWidth, scope).value_or(0))
                             : std::nullopt;
        placer.place({member->text(), type == &record ? types.unknown() : type, 0, member, &record},
                     alignmentOf(*member, scope, layout), bits);
    }
    if (placer.finish() && services_.isPacked(declaration.head.front()))
        layout.isKnown = false;
}

} // namespace rootsig::cpp
