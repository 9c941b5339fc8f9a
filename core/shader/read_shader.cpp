#include "core/shader/read_shader.h"

#include "core/shader/associations.h"
#include "core/shader/parts.h"

#include <algorithm>

namespace rootsig {
namespace {

using Names = std::initializer_list<std::string_view>;

bool lacksReflection(const Resource& resource) {
    return resource.name.empty() || (resource.registerClass == RegisterClass::Cbv && resource.members.empty());
}

class ShaderReader {
public:
    ShaderReader(std::string_view blob, const Container& container, ShaderDepth depth, ByteFields* fields)
        : blob_(blob), container_(container), depth_(depth), fields_(fields) {}

    ShaderReading read() && {
        shader_.isDxil = find({"DXIL", "PSV0", "RDAT", "ILDB"}) != nullptr;
        result_.isShader = shader_.isDxil || find({"SHEX", "SHDR", "RDEF"});
        readPart({"RDAT"}, Vital, [&](const ByteReader& part) { readRdat(part, shader_); });
        associateSignatures(shader_);
        if (depth_ == ShaderDepth::Subobjects)
            return std::move(result_);
        readPart({"SFI0"}, Vital, [&](const ByteReader& part) { readFeatures(part, shader_); });
        if (shader_.isDxil)
            readDxil();
        else
            readFxc();
        readInterfaces();
        readPart({"HASH"}, Dispensable, readShaderHash);
        readPart({"ILDN"}, Dispensable, readDebugName);
        shader_.incomplete |= shader_.stage == Stage::Unknown;
        return std::move(result_);
    }

private:
    /// Whether a verdict on the shader can be trusted without the part.
    enum Importance : uint8_t { Dispensable, Vital };

    const Part* find(Names names) const {
        for (const std::string_view name : names)
            if (const Part* part = container_.find(name))
                return part;
        return nullptr;
    }

    /// Reads the first of the parts that is there.
    template <typename Read>
    void readPart(Names names, Importance importance, Read readFrom) {
        const Part* part = find(names);
        if (!part)
            return;
        const std::string title = part->name + " part";
        try {
            readFrom(ByteReader(blob_, part->data, title, fields_));
        } catch (const BlobError& error) {
            result_.errors.emplace_back(error.span, "in the " + title + ", " + error.what());
            shader_.incomplete |= importance == Vital;
        }
    }

    void readDxil() {
        const bool hasTable = find({"PSV0", "RDAT"}) != nullptr;
        const bool readsBitcode = depth_ == ShaderDepth::Everything;
        if (!find({"RDAT"}))
            readPart({"PSV0"}, Vital, [&](const ByteReader& part) { readPsv0(part, shader_); });
        readPart({"DXIL", "ILDB"}, hasTable ? Dispensable : Vital, [&](const ByteReader& part) {
            const Span bitcode = readDxilHeader(part, shader_);
            if (readsBitcode)
                readDxilProgram(blob_, bitcode, !hasTable, shader_);
        });
        for (const std::string_view name : {"STAT", "ILDB"})
            readPart({name}, Dispensable, [&](const ByteReader& part) {
                Shader copy;
                const Span bitcode = readDxilHeader(part, shader_.stage == Stage::Unknown ? shader_ : copy);
                if (readsBitcode && std::ranges::any_of(shader_.resources, lacksReflection))
                    readDxilNames(blob_, bitcode, shader_);
            });
    }

    void readFxc() {
        readPart({"SHEX", "SHDR"}, Vital, [&](const ByteReader& part) { readShex(part, shader_); });
        readPart({"RDEF"}, Dispensable, [&](const ByteReader& part) { readRdef(part, shader_); });
    }

    void readInterfaces() {
        const bool isVertex = shader_.stage == Stage::Vertex;
        for (const std::string_view name : {"ISGN", "ISG1", "OSGN", "OSG5", "OSG1", "PCSG", "PSG1"}) {
            const bool feedsVertices = isVertex && name.starts_with('I');
            if (feedsVertices || fields_)
                readPart({name}, Vital, [&](const ByteReader& part) {
                    std::vector<std::string> semantics = readSemantics(part, name);
                    if (feedsVertices)
                        shader_.vertexInputs = std::move(semantics);
                });
        }
    }

    std::string_view blob_;
    const Container& container_;
    ShaderDepth depth_;
    ByteFields* fields_;
    ShaderReading result_;
    Shader& shader_ = result_.shader;
};

} // namespace

ShaderReading readShader(std::string_view blob, const Container& container, ShaderDepth depth, ByteFields* fields) {
    return ShaderReader(blob, container, depth, fields).read();
}

ShaderIdentity identityOf(std::string_view blob, const Container& container) {
    const auto read = [&](std::string_view name, std::string (*readFrom)(ByteReader)) {
        const Part* part = container.find(name);
        try {
            return part ? readFrom(ByteReader(blob, part->data, name)) : std::string();
        } catch (const BlobError&) {
            return std::string();
        }
    };
    return {read("HASH", readShaderHash), read("ILDN", readDebugName)};
}

std::string_view describePart(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> parts[]{
        {"RTS0", "root signature"},
        {"DXIL", "DXIL program"},
        {"SHEX SHDR", "FXC program"},
        {"PSV0", "pipeline validation data"},
        {"RDAT", "library runtime data"},
        {"RDEF", "resource definitions"},
        {"STAT", "reflection and statistics"},
        {"SFI0", "required features"},
        {"ISGN ISG1", "input semantics"},
        {"OSGN OSG1 OSG5", "output semantics"},
        {"PCSG PSG1", "patch or primitive semantics"},
        {"HASH", "shader hash"},
        {"ILDB", "DXIL program with debug information"},
        {"ILDN", "debug file name"},
        {"SDBG SPDB PDBI", "debug information"},
        {"SRCI", "source text"},
        {"VERS", "compiler version"},
        {"PRIV", "private data"},
        {"IFCE", "class interfaces"},
        {"Aon9", "Direct3D 9 program"},
    };
    for (const auto& [names, description] : parts)
        for (size_t at = 0; at < names.size(); at += 5)
            if (names.substr(at, 4) == name)
                return description;
    return "unknown data";
}

} // namespace rootsig
