#include "core/formats/cpp/reader/serializations.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"

namespace rootsig::cpp {
namespace {

using enum Value::Kind;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// For a function that could as well fill the description in, there is only its name to go by.
bool isNamedForSerializing(std::string_view name) {
    const std::string words = lowercased(name);
    return contains(words, "serializ") || contains(words, "serialis") ||
           ((contains(words, "creat") || words.starts_with("get")) && contains(words, "sig") &&
            !contains(words, "desc"));
}

bool pointsAt(const Operand& argument, std::string_view record) {
    return !argument.isList() && argument.type->element && argument.type->element->name == record;
}

bool isSmartOrPlainPointer(const Type& type) {
    return type.is(TypeKind::Unknown) || type.is(TypeKind::Pointer);
}

/// The names that lead from a variable to a place in it.
void addPath(const Type& type, uint64_t offset, std::vector<std::string>& names) {
    if (type.is(TypeKind::Array)) {
        const uint64_t stride = std::max<uint64_t>(type.element->size(), 1);
        if (!names.empty())
            names.back() += formatted("[{}]", offset / stride);
        return addPath(*type.element, offset % stride, names);
    }
    for (const DataMember& member : type.layout().members) {
        if (offset < member.offset || offset - member.offset >= member.type->size() || member.type == &type)
            continue;
        // A class that wraps the pointer is known by the name of its object.
        const bool wraps = !names.empty() && !member.type->isAggregate() &&
                           std::ranges::count(type.declaration->members, code::DeclarationKind::Function,
                                              &code::Declaration::kind) != 0;
        if (!member.name.empty() && !wraps)
            names.emplace_back(member.name);
        return addPath(*member.type, offset - member.offset, names);
    }
}

std::optional<Holder> holderAt(const Operand& place, const Site* site) {
    Object& object = *place.value.object;
    const bool isAssigned = site && site->statement->value &&
                            site->statement->value->kind == code::ExpressionKind::Assignment &&
                            site->statement->value->left == place.expression;
    if (!place.value.is(Pointer))
        return std::nullopt;
    if (object.storage == Storage::Lasting && object.declaration && !object.site)
        return Holder{nullptr, &object, place.value.offset(), isAssigned};
    if (object.storage != Storage::Assumed || object.name)
        return std::nullopt;
    const Type* type = object.type;
    for (uint64_t offset = place.value.offset();;) {
        const std::vector<DataMember>& members = type->layout().members;
        const auto member = std::ranges::find_if(
            members, [&](const DataMember& each) { return offset - each.offset < each.type->size(); });
        if (member == members.end())
            return std::nullopt;
        offset -= member->offset;
        if (!member->name.empty())
            return Holder{member->declaration, nullptr, offset, isAssigned};
        type = member->type;
    }
}

} // namespace

void Serializations::run(Symbol& function) {
    const size_t earlier = all_.size();
    const size_t earlierLocals = evaluator_.watchedLocals().size();
    firstWrite_ = evaluator_.writes().size();
    firstIndexUse_ = evaluator_.indexUses().size();
    doubtful_.clear();
    evaluator_.run(function, [&](const Operand& result) {
        if (all_.size() == earlier && !descriptionIn(result, evaluator_))
            std::ranges::move(doubtful_, std::back_inserter(all_));
        if (all_.size() != earlier)
            return;
        if (const std::optional<Operand> returned = descriptionIn(result, evaluator_))
            add(*returned);
        for (size_t index = earlierLocals; all_.size() == earlier && index < evaluator_.watchedLocals().size();
             ++index) {
            const Operand local = evaluator_.watchedLocals()[index];
            if (local.value.object->depth == 0 && descriptionIn(local, evaluator_) &&
                !readDescription(local, Version::V1_2, evaluator_).parameters.items.empty())
                add(local);
        }
        for (Serialization& unused : std::span(all_).subspan(earlier))
            unused.site = evaluator_.lastSiteOfRoot();
    });
}

Value Serializations::add(const Operand& record, Version highest) {
    if (evaluator_.isTrial() || all_.size() >= limits::signaturesInFile)
        return {Handle, -2};
    Description description = readDescription(record, highest, evaluator_);
    if (description.isWhollyUnknown())
        return {Handle, -2};
    size_t values = 0;
    description.forEachValue([&](const Value&) { ++values; });
    evaluator_.charge(values);
    all_.push_back({std::move(description),
                    evaluator_.site(),
                    {firstWrite_, evaluator_.writes().size()},
                    {firstIndexUse_, evaluator_.indexUses().size()}});
    return {Handle, static_cast<int64_t>(all_.size() - 1) * 2};
}

Operand Serializations::success() {
    return {evaluator_.program().types.integer(), Value::integer(0)};
}

/// Through the first argument that can take it; nothing if there is none.
std::optional<Operand> Serializations::deliver(ExternalCall& call, const Value& handle) {
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const Operand& argument = call.arguments[index];
        if (argument.isList() || !call.mayWrite[index] || !argument.type->is(TypeKind::Pointer) ||
            (!argument.type->element->is(TypeKind::Pointer) &&
             (argument.isPlace || !isSmartOrPlainPointer(*argument.type->element))) ||
            !evaluator_.valueOf(argument).object ||
            (argument.expression && argument.expression->tokens.back().text.starts_with("IID_")))
            continue;
        evaluator_.store(evaluator_.pointee(argument), handle);
        call.mayWrite[index] = false;
        return success();
    }
    return std::nullopt;
}

std::optional<Operand> Serializations::serialize(ExternalCall& call) {
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const std::optional<Operand> record = descriptionIn(call.arguments[index], evaluator_);
        if (!record)
            continue;
        const bool isTemporary = record->value.object && record->value.object->storage == Storage::Temporary;
        if (!isNamedForSerializing(call.name) && call.mayWrite[index] && !record->isConst && !isTemporary) {
            if (add(*record, Version::V1_2).number < 0)
                continue;
            if (!all_.back().description.parameters.items.empty())
                doubtful_.push_back(std::move(all_.back()));
            all_.pop_back();
            continue;
        }
        call.mayWrite[index] = false;
        // A version that is not known is one that the device was asked for, and it is taken to support them all.
        const Value limit = call.name.starts_with("D3DX12") && index + 1 < call.arguments.size()
                                ? evaluator_.valueOf(call.arguments[index + 1])
                                : Value();
        Value handle =
            add(*record, (limit.is(Integer) ? versionFromNumber(static_cast<uint32_t>(limit.number)) : std::nullopt)
                             .value_or(Version::V1_2));
        const bool givesBlob = contains(call.name, "Serialize") && !contains(call.name, "Create");
        handle.number += givesBlob ? 0 : 1;
        const Operand result{evaluator_.program().types.unknown(), handle};
        const bool mayReturnIt = !call.result || isSmartOrPlainPointer(*call.result);
        return deliver(call, handle).value_or(mayReturnIt ? result : success());
    }
    return std::nullopt;
}

std::optional<Value> Serializations::blobIn(const ExternalCall& call) {
    Operands operands = call.arguments;
    if (call.receiver)
        operands.push_back(*call.receiver);
    for (const Operand& operand : operands)
        if (const Value value = evaluator_.valueOf(operand); value.is(Handle) && value.number % 2 == 0)
            return value;
    return std::nullopt;
}

std::optional<Operand> Serializations::called(ExternalCall& call) {
    const auto isVersionQuery = [](const Operand& argument) {
        return pointsAt(argument, "D3D12_FEATURE_DATA_ROOT_SIGNATURE");
    };
    if (call.name.ends_with("CreateSampler") ||
        (call.name.ends_with("CheckFeatureSupport") && std::ranges::any_of(call.arguments, isVersionQuery))) {
        call.mayWrite.assign(call.mayWrite.size(), false);
        return success();
    }
    if (const std::optional<Operand> result = serialize(call))
        return result;
    const bool creates = call.name.ends_with("CreateRootSignature");
    const std::optional<Value> blob = creates || call.name.ends_with("GetBufferPointer") ? blobIn(call) : std::nullopt;
    if (!blob)
        return std::nullopt;
    return creates ? deliver(call, {Handle, blob->number + 1}) : Operand{evaluator_.program().types.unknown(), *blob};
}

void Serializations::stored(const Value& handle, const Operand& place) {
    const Object* object = place.value.object;
    if (handle.number < 0 || handle.number % 2 == 0 || !object || object->storage == Storage::Temporary)
        return;
    Serialization& serialization = all_[handle.offset() / 2];
    const size_t depth = object->storage == Storage::Local ? object->depth + 1 : 0;
    std::vector<std::string> names;
    if (object->name)
        names.emplace_back(object->name->text);
    addPath(*object->type, place.value.offset(), names);
    if (depth < serialization.variableDepth && !names.empty()) {
        serialization.variable = names.back();
        serialization.variableDepth = depth;
        serialization.holder = holderAt(place, evaluator_.site());
    }
}

} // namespace rootsig::cpp
