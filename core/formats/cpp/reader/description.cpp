#include "core/formats/cpp/reader/description.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/formats/cpp/cpp_values.h"

namespace rootsig::cpp {
namespace {

using enum Value::Kind;

bool isDescription(const Type& type) {
    const auto isSuchABase = [](const DataMember& part) { return !part.declaration && isDescription(*part.type); };
    return type.is(TypeKind::Record) &&
           (type.name.starts_with("D3D12_ROOT_SIGNATURE_DESC") || type.name == "D3D12_VERSIONED_ROOT_SIGNATURE_DESC" ||
            std::ranges::any_of(type.layout().members, isSuchABase));
}

std::optional<ElementKind> kindAmong(std::span<const ElementSpec> specs, const Value& type) {
    for (const ElementSpec& spec : specs)
        if (type.is(Integer) && spec.binaryType == type.offset() && (isRange(spec.kind) || isParameter(spec.kind)))
            return spec.kind;
    return std::nullopt;
}

class DescriptionReader {
public:
    explicit DescriptionReader(Evaluator& evaluator) : evaluator_(evaluator) {}

    Description read(Operand record, Version highest) {
        Description description;
        description.version = record.type->findMember("pParameters") ? versionOf(record) : Version::V1_1;
        if (record.type->findMember("Version")) {
            const Value written = valueAt(record, "Version");
            const std::optional<Version> version =
                written.is(Integer) ? versionFromNumber(static_cast<uint32_t>(written.number)) : std::nullopt;
            if (!version)
                description.unknownVersion = written;
            description.version = version.value_or(Version::V1_1);
            record = evaluator_.member(record, formatted("Desc_1_{}", static_cast<int>(description.version) - 1));
        }
        version_ = description.version = std::min(description.version, highest);
        description.flags = elementAt(record, ElementKind::RootFlags);
        description.parameters = listIn(record, "NumParameters", "pParameters", &DescriptionReader::parameterAt);
        description.samplers = listIn(record, "NumStaticSamplers", "pStaticSamplers", &DescriptionReader::samplerAt);
        return description;
    }

private:
    static Version versionOf(const Operand& record) {
        const auto hasFlags = [&](std::string_view list) {
            return record.type->findMember(list)->type->element->name.ends_with('1');
        };
        return hasFlags("pStaticSamplers") ? Version::V1_2 : hasFlags("pParameters") ? Version::V1_1 : Version::V1_0;
    }

    Operand placeAt(const Operand& record, std::string_view path) {
        const size_t dot = path.find('.');
        const Operand place = evaluator_.member(record, path.substr(0, dot));
        return dot == std::string_view::npos ? place : placeAt(place, path.substr(dot + 1));
    }

    Value valueAt(const Operand& record, std::string_view path) { return evaluator_.valueOf(placeAt(record, path)); }

    ElementSource elementAt(const Operand& place, std::optional<ElementKind> kind, const Value& type = {}) {
        ElementSource element{place, kind, type, {}, {}};
        for (const Field field : kind ? specOf(*kind).fields : Fields())
            if (specOf(field).since <= version_)
                element.fields[field] = valueAt(place, memberOf(*kind, field));
        return element;
    }

    ElementSource samplerAt(const Operand& place) { return elementAt(place, ElementKind::StaticSampler); }

    ElementSource rangeAt(const Operand& place) {
        const Value type = valueAt(place, "RangeType");
        return elementAt(place, kindAmong(rangeSpecs(), type), type);
    }

    ElementSource parameterAt(const Operand& place) {
        const Value type = valueAt(place, "ParameterType");
        ElementSource parameter = elementAt(place, kindAmong(rootLevelSpecs(), type), type);
        if (parameter.kind == ElementKind::Table)
            parameter.ranges = listIn(place, "DescriptorTable.NumDescriptorRanges", "DescriptorTable.pDescriptorRanges",
                                      &DescriptionReader::rangeAt);
        return parameter;
    }

    ListSource listIn(const Operand& owner, const std::string& countMember, const std::string& pointerMember,
                      ElementSource (DescriptionReader::*itemAt)(const Operand&)) {
        const Operand pointer = placeAt(owner, pointerMember);
        ListSource list{owner,
                        countMember,
                        pointerMember,
                        valueAt(owner, countMember),
                        evaluator_.valueOf(pointer),
                        pointer.type->element,
                        {}};
        const uint64_t known = list.count.is(Integer) || list.count.is(Unknown) ? list.count.offset() : 0;
        const Object* array = list.pointer.is(Pointer) && list.pointer.object->storage != Storage::Assumed
                                  ? list.pointer.object
                                  : nullptr;
        const uint64_t room = array && array->type->size() > list.pointer.offset()
                                  ? (array->type->size() - list.pointer.offset()) / list.type->size()
                                  : 0;
        for (uint64_t index = 0; index < std::min(known, room) && ++elements_ <= limits::elements; ++index)
            list.items.push_back((this->*itemAt)(Operand::place(list.type, list.pointer + index * list.type->size())));
        if (!list.count.is(Integer) || list.items.size() < known)
            list.obstacle = list.count.is(Integer) && !array ? list.pointer : list.count;
        return list;
    }

    Evaluator& evaluator_;
    Version version_ = Version::V1_0;
    size_t elements_ = 0;
};

void visitList(const ListSource& list, const std::function<void(const Value&)>& visit) {
    visit(list.count);
    if (!list.count.isZero())
        visit(list.pointer);
    for (const ElementSource& item : list.items) {
        visit(item.type);
        for (const auto& [field, value] : item.fields)
            visit(value);
        if (item.kind == ElementKind::Table)
            visitList(item.ranges, visit);
    }
}

} // namespace

void Description::forEachValue(const std::function<void(const Value&)>& visit) const {
    visit(flags.fields.at(Field::RootFlags));
    visitList(parameters, visit);
    visitList(samplers, visit);
}

bool Description::isWhollyUnknown() const {
    const auto isHidden = [](const ListSource& list) {
        return !list.count.is(Integer) && (!list.pointer.object || list.pointer.object->storage == Storage::Assumed);
    };
    return isHidden(parameters) && isHidden(samplers);
}

uint32_t bitsOf(const Value& number) {
    return number.is(Float) ? std::bit_cast<uint32_t>(static_cast<float>(number.real()))
                            : static_cast<uint32_t>(number.number);
}

std::optional<Operand> descriptionIn(const Operand& operand, Evaluator& evaluator) {
    if (operand.isList())
        return std::nullopt;
    if (operand.type->is(TypeKind::Pointer) && isDescription(*operand.type->element))
        return evaluator.pointee(operand);
    return operand.isPlace && isDescription(*operand.type) ? std::optional(operand) : std::nullopt;
}

Description readDescription(const Operand& record, Version highest, Evaluator& evaluator) {
    return DescriptionReader(evaluator).read(record, highest);
}

} // namespace rootsig::cpp
