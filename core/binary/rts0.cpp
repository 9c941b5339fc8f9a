#include "core/binary/rts0.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/container.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {
namespace {

constexpr uint64_t parameterHeaderBytes = 12;
constexpr uint64_t tableHeaderBytes = 8;

bool isStoredIn(Field field, Version version) {
    return specOf(field).since <= version;
}

/// A range's record also starts with its type.
uint64_t recordBytes(ElementKind kind, Version version) {
    const auto fields =
        std::ranges::count_if(specOf(kind).binaryOrder, [&](Field field) { return isStoredIn(field, version); });
    return 4 * (static_cast<uint64_t>(fields) + (isRange(kind) ? 1 : 0));
}

void appendRecord(std::string& bytes, const Element& element, Dialect dialect) {
    if (isRange(element.kind))
        appendU32(bytes, specOf(element.kind).binaryType);
    for (const Field field : specOf(element.kind).binaryOrder)
        if (isStoredIn(field, dialect.version))
            appendU32(bytes, storedValue(element, field, dialect));
}

class Reader {
public:
    explicit Reader(ParsedSignature& signature) : model_(signature.model), syntax_(signature.syntax) {}

    void read(ByteReader header) {
        const uint32_t number = header.u32("version");
        const std::optional<Version> version = versionFromNumber(number);
        if (!version)
            header.fail(formatted("is {}; expected 1, 2 or 3 for versions 1.0, 1.1 and 1.2", number));
        if (ByteField* field = header.lastField())
            field->value = nameOf(*version);
        model_.dialect = {*version, defaultCompiler(*version)};

        const uint32_t parameterCount = count(header, "parameter count");
        const ByteReader atParameters = afterOffset(header, "parameters offset");
        const uint32_t samplerCount = count(header, "static sampler count");
        const ByteReader atSamplers = afterOffset(header, "static samplers offset");
        readRootFlags(header);

        ByteReader parameters = atParameters.follow(parameterCount * parameterHeaderBytes, "the parameter headers");
        for (uint32_t index = 0; index < parameterCount; ++index)
            readParameter(parameters);
        ByteReader samplers =
            atSamplers.follow(samplerCount * recordBytes(ElementKind::StaticSampler, *version), "the static samplers");
        for (uint32_t index = 0; index < samplerCount; ++index) {
            samplers.element = ElementPath{syntax_.size()};
            add(samplers, ElementKind::StaticSampler, samplers.position());
            readRecord(samplers);
        }
    }

private:
    uint32_t count(ByteReader& reader, std::string_view name) {
        const uint32_t value = reader.u32(name);
        total_ += value;
        if (total_ > limits::elements)
            reader.fail(formatted("is {}, which passes the limit of {} elements and ranges", value, limits::elements));
        return value;
    }

    static ByteReader afterOffset(ByteReader& reader, std::string_view name) {
        reader.u32(name);
        return reader;
    }

    static ElementKind readKind(ByteReader& reader, bool range) {
        const uint32_t type = reader.u32(range ? "range type" : "parameter type");
        for (const ElementSpec& spec : range ? rangeSpecs() : rootLevelSpecs()) {
            if (spec.binaryType != type || (!range && !isParameter(spec.kind)))
                continue;
            if (ByteField* field = reader.lastField())
                field->value = spec.label;
            return spec.kind;
        }
        reader.fail(formatted("is {}; expected 0 to {}", type, range ? 3 : 4));
    }

    static ElementPath pathOf(const ByteReader& reader) { return reader.element.value_or(ElementPath{}); }

    void add(const ByteReader& reader, ElementKind kind, size_t begin) {
        siblingsAt(model_.elements, pathOf(reader)).emplace_back(kind);
        ElementSyntax& node = siblingsAt(syntax_, pathOf(reader)).emplace_back();
        node.span = node.keyword = {begin, begin + 4};
    }

    void readField(ByteReader& reader, Field field) {
        const FieldSpec& spec = specOf(field);
        const uint32_t value = reader.u32(spec.keyword.empty() ? spec.label : spec.keyword);
        if (ByteField* entry = reader.lastField())
            entry->value = describeValue(field, value);
        setStored(nodeAt(model_.elements, pathOf(reader)), field, value, model_.dialect);
        nodeAt(syntax_, pathOf(reader)).arguments.push_back({{reader.last()}, field, reader.last(), true});
    }

    void readRecord(ByteReader& reader) {
        for (const Field field : specOf(model_.at(pathOf(reader)).kind).binaryOrder)
            if (isStoredIn(field, model_.dialect.version))
                readField(reader, field);
    }

    void readRootFlags(ByteReader& header) {
        if (header.peekU32() == 0) {
            header.u32(specOf(Field::RootFlags).label);
            return;
        }
        header.element = ElementPath{0};
        add(header, ElementKind::RootFlags, header.position());
        readField(header, Field::RootFlags);
    }

    void readParameter(ByteReader& headers) {
        const size_t index = syntax_.size();
        headers.element = ElementPath{index};
        const ElementKind kind = readKind(headers, false);
        add(headers, kind, headers.last().begin);
        readField(headers, Field::Visibility);
        const bool table = kind == ElementKind::Table;
        ByteReader record =
            afterOffset(headers, "parameter offset")
                .follow(table ? tableHeaderBytes : recordBytes(kind, model_.dialect.version), "the parameter's record");
        if (!table) {
            readRecord(record);
            return;
        }
        const uint32_t rangeCount = count(record, "range count");
        ByteReader ranges =
            afterOffset(record, "ranges offset")
                .follow(rangeCount * recordBytes(ElementKind::SrvRange, model_.dialect.version), "the table's ranges");
        for (size_t range = 0; range < rangeCount; ++range) {
            ranges.element = ElementPath{index, range};
            const ElementKind rangeKind = readKind(ranges, true);
            add(ranges, rangeKind, ranges.last().begin);
            readRecord(ranges);
        }
    }

    Signature& model_;
    std::vector<ElementSyntax>& syntax_;
    uint64_t total_ = 0;
};

} // namespace

std::string writeRts0(const Signature& signature) {
    const auto parameterCount =
        static_cast<uint64_t>(std::ranges::count_if(signature.elements, isParameter, &Element::kind));
    const uint64_t recordsStart = signatureHeaderBytes + parameterCount * parameterHeaderBytes;
    std::string headers, records, samplers;
    for (const Element& element : signature.elements) {
        if (element.kind == ElementKind::StaticSampler)
            appendRecord(samplers, element, signature.dialect);
        if (!isParameter(element.kind))
            continue;
        appendU32(headers, specOf(element.kind).binaryType);
        appendU32(headers, element.get(Field::Visibility));
        appendU32(headers, recordsStart + records.size());
        appendRecord(records, element, signature.dialect);
        if (element.kind != ElementKind::Table)
            continue;
        appendU32(records, element.ranges.size());
        appendU32(records, recordsStart + records.size() + 4);
        for (const Element& range : element.ranges)
            appendRecord(records, range, signature.dialect);
    }
    std::string part;
    appendU32(part, static_cast<uint32_t>(signature.dialect.version));
    appendU32(part, parameterCount);
    appendU32(part, signatureHeaderBytes);
    appendU32(part, samplers.size() / recordBytes(ElementKind::StaticSampler, signature.dialect.version));
    appendU32(part, recordsStart + records.size());
    appendU32(part, signature.rootFlags());
    return part + headers + records + samplers;
}

std::string writeSignatureContainer(const Signature& signature) {
    const std::string part = writeRts0(signature);
    return writeContainer(std::array{PartContent{rootSignaturePart, part}});
}

void readRts0(ByteReader reader, ParsedSignature& signature) {
    Reader(signature).read(reader);
}

} // namespace rootsig
