#include "core/shader/parts.h"

#include "core/base/format.h"

namespace rootsig {
namespace {

enum Section : uint8_t { Strings = 1, Indices, Resources, Functions, RawBytes, Subobjects, SectionCount };

constexpr uint32_t noIndices = 0xffffffff;

class RdatReader {
public:
    RdatReader(ByteReader part, Shader& shader) : budget_(part.remaining()), shader_(shader) {
        if (const uint32_t version = part.u32("RDAT version"); version != 0x10)
            part.fail(formatted("is {:#x}, not 0x10", version));
        const uint32_t count = part.u32("section count");
        sections_.assign(SectionCount, part.region(0, "missing section"));
        for (uint32_t index = 0; index < count; ++index) {
            ByteReader header = part.at(part.u32("section offset"), 8, "a section header");
            const uint32_t type = header.u32("section type");
            const ByteReader section = header.region(header.u32("section size"), "RDAT section");
            if (type < SectionCount)
                sections_[type] = section;
        }
    }

    /// Signatures come first, so that damage elsewhere does not hide them.
    void read() {
        forEachRecord(Subobjects, &RdatReader::readSubobject);
        forEachRecord(Resources, &RdatReader::readResource);
        forEachRecord(Functions, &RdatReader::readFunction);
    }

private:
    void forEachRecord(Section section, void (RdatReader::*readRecord)(ByteReader)) {
        ByteReader table = sections_[section];
        if (table.remaining() == 0)
            return;
        const uint32_t count = table.u32("record count");
        const uint32_t stride = table.u32("record size");
        for (uint32_t index = 0; index < count; ++index)
            (this->*readRecord)(table.region(stride, "RDAT record"));
    }

    std::string name(ByteReader& record, std::string_view what) {
        return budget_.name(record, sections_[Strings], what);
    }

    /// Reads a reference to a list of DWORDs, and returns a reader of just those.
    ByteReader list(ByteReader& record, std::string_view what) {
        const uint64_t index = record.u32(what);
        if (index == noIndices)
            return record.region(0, "list");
        if (index >= sections_[Indices].remaining() / 4)
            record.fail("points past the index table");
        ByteReader items = sections_[Indices].at(index * 4, 4, "a list");
        const uint64_t bytes = uint64_t{items.u32("list length")} * 4;
        budget_.spend(bytes, items);
        return items.region(bytes, "list");
    }

    void readResource(ByteReader record) {
        constexpr uint32_t counterFlag = 2;
        Resource resource;
        resource.record = {record.position(), record.position() + record.remaining()};
        const uint32_t registerClass = record.u32("resource class");
        if (registerClass > static_cast<uint32_t>(RegisterClass::Sampler))
            record.fail(formatted("is {}, which is no resource class", registerClass));
        resource.registerClass = static_cast<RegisterClass>(registerClass);
        resource.shape = shapeNumbered(record.u32("resource kind"));
        resource.id = record.u32("resource number");
        resource.space = record.u32("register space");
        resource.first = record.u32("first register");
        const uint32_t last = record.u32("last register");
        if (resource.isAllocated() && last < resource.first)
            record.fail("is below the first");
        if (resource.isAllocated())
            resource.setLastRegister(last);
        resource.name = name(record, "resource name offset");
        resource.hasCounter = (record.u32("resource flags") & counterFlag) != 0;
        shader_.resources.push_back(std::move(resource));
    }

    void readFunction(ByteReader record) {
        Export function;
        function.mangledName = name(record, "mangled name offset");
        function.name = name(record, "function name offset");
        for (ByteReader items = list(record, "resource list"); items.remaining() != 0;) {
            function.resources.push_back(items.u32("resource index"));
            if (function.resources.back() >= shader_.resources.size())
                items.fail("points past the resource table");
        }
        record.u32("dependency list");
        function.stage = stageNumbered(record.u32("shader kind"));
        record.u32("payload size");
        record.u32("attribute size");
        function.features = record.u32("required features");
        function.features |= uint64_t{record.u32("more required features")} << 32;
        record.u32("allowed stages");
        record.u32("least shader model");
        shader_.exports.push_back(std::move(function));
    }

    Span readSignatureBytes(ByteReader& record) {
        // A signature's model is several times the size of its bytes.
        constexpr uint64_t growth = 8;
        const uint64_t offset = record.u32("signature offset");
        const uint64_t size = record.u32("signature size");
        const ByteReader& bytes = sections_[RawBytes];
        if (offset + size > bytes.remaining())
            record.fail("reaches past the section that holds the signatures");
        budget_.spend(size * growth, record);
        const size_t begin = bytes.position() + static_cast<size_t>(offset);
        return {begin, begin + static_cast<size_t>(size)};
    }

    void readSubobject(ByteReader record) {
        Subobject subobject;
        subobject.kind = static_cast<SubobjectKind>(std::min(record.u32("subobject kind"), 255U));
        if (ByteField* field = record.lastField())
            field->value = nameOf(subobject.kind);
        subobject.name = name(record, "subobject name offset");
        if (subobject.isSignature()) {
            subobject.data = readSignatureBytes(record);
        } else if (subobject.kind == SubobjectKind::Association) {
            subobject.target = name(record, "associated subobject offset");
            for (ByteReader items = list(record, "export list"); items.remaining() != 0;)
                subobject.exports.push_back(name(items, "export name offset"));
        } else if (subobject.kind == SubobjectKind::HitGroup) {
            record.u32("hit group type");
            for (const char* what : {"any-hit name offset", "closest-hit name offset", "intersection name offset"})
                if (std::string member = name(record, what); !member.empty())
                    subobject.exports.push_back(std::move(member));
        } else {
            record.bytes(record.remaining(), "subobject settings");
        }
        shader_.subobjects.push_back(std::move(subobject));
    }

    WorkBudget budget_;
    Shader& shader_;
    std::vector<ByteReader> sections_;
};

} // namespace

void readRdat(ByteReader reader, Shader& shader) {
    RdatReader(reader, shader).read();
}

} // namespace rootsig
