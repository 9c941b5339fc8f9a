#include "core/output/inspect.h"

#include "core/analysis/entry_points.h"
#include "core/analysis/packs.h"
#include "core/base/json.h"
#include "core/shader/read_shader.h"
#include "core/text/printer.h"

namespace rootsig {
namespace {

template <typename Value>
Json valueIf(bool known, const Value& value) {
    return known ? Json(value) : Json();
}

template <typename Items, typename Convert>
Json arrayOf(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

Json bindingJson(const Resource& resource) {
    Json json;
    json["name"] = valueIf(!resource.name.empty(), resource.name);
    json["class"] = nameOf(resource.registerClass);
    json["kind"] = kindOf(resource);
    json["space"] = resource.space;
    json["register"] = valueIf(resource.isAllocated(), resource.first);
    json["count"] = valueIf(resource.count != unbounded, resource.count);
    json["certain"] = resource.certain;
    if (!resource.members.empty())
        json["members"] = arrayOf(resource.members, [](const BufferMember& member) {
            return Json{{"name", member.name}, {"offset", member.offset}, {"size", member.bytes}};
        });
    if (resource.registerClass == RegisterClass::Cbv) {
        const Usage usage = resource.usage.value_or(Usage{});
        json["size"] = valueIf(resource.bytes.has_value(), resource.bytes.value_or(0));
        json["dwordsRead"] = valueIf(resource.usage.has_value(), usage.dwordsRead);
        json["dynamicallyIndexed"] = valueIf(resource.usage.has_value(), usage.dynamicallyIndexed);
    }
    return json;
}

Json signatureJson(const FoundSignature& found) {
    Json json;
    json["name"] = found.name();
    json["id"] = signatureId(found.model());
    json["version"] = nameOf(found.model().dialect.version);
    json["local"] = isLocal(found.model());
    json["dwords"] = dwordCost(found.model());
    json["text"] = printText(found.model());
    return json;
}

void addLibrary(Json& json, const Shader& shader) {
    const auto nameAt = [&](std::optional<size_t> index) {
        return index ? Json(shader.subobjects[*index].name) : Json();
    };
    json["exports"] = arrayOf(shader.exports, [&](const Export& function) {
        return Json{{"name", function.name},
                    {"stage", nameOf(function.stage)},
                    {"bindings", function.resources},
                    {"globalSignature", nameAt(function.globalSignature)},
                    {"localSignature", nameAt(function.localSignature)}};
    });
    json["subobjects"] = arrayOf(shader.subobjects, [](const Subobject& subobject) {
        return Json{{"name", subobject.name},
                    {"kind", nameOf(subobject.kind)},
                    {"subobject", valueIf(!subobject.target.empty(), subobject.target)},
                    {"exports", subobject.exports}};
    });
}

Json blobJson(const Blob& blob, std::span<const FoundSignature> signatures) {
    static const Shader noShader;
    static const Container noContainer;
    const Shader& shader = blob.shader ? *blob.shader : noShader;
    const Container& container = blob.container ? *blob.container : noContainer;
    Json json;
    json["stage"] = valueIf(blob.shader != nullptr, nameOf(shader.stage));
    json["shaderModel"] = valueIf(!shader.model().empty(), shader.model());
    json["format"] = valueIf(blob.shader != nullptr, std::string_view(shader.isSource() ? "HLSL"
                                                                      : shader.isDxil   ? "DXIL"
                                                                                        : "FXC"));
    json["digest"] = nameOf(blob.container ? container.digest : DigestState::Unsigned);
    const ShaderIdentity identity = blob.container ? identityOf(blob.bytes->content(), container) : ShaderIdentity{};
    json["hash"] = valueIf(!identity.hash.empty(), identity.hash);
    json["debugName"] = valueIf(!identity.debugName.empty(), identity.debugName);
    json["features"] = featureNames(shader.features);
    json["parts"] = arrayOf(container.parts, [](const Part& part) {
        Json entry;
        entry["name"] = part.name;
        entry["offset"] = part.data.begin;
        entry["size"] = part.data.size();
        return entry;
    });
    json["signatures"] = arrayOf(signatures, signatureJson);
    json["bindings"] = arrayOf(shader.resources, bindingJson);
    json["vertexInputs"] = shader.vertexInputs;
    if (shader.stage == Stage::Library)
        addLibrary(json, shader);
    return json;
}

void addFits(Json& json, const ShaderPtr& shader, const SignaturesAtHand* atHand) {
    if (!atHand || !shader || !json["signatures"].empty())
        return;
    json["fits"] = arrayOf(atHand->fitting(shader), [](const SignatureAtHand* each) {
        return Json{
            {"file", each->path}, {"name", valueIf(!each->name.empty(), each->name)}, {"id", signatureId(each->model)}};
    });
}

} // namespace

std::string inspectAsJson(const Analysis& analysis, const SignaturesAtHand* atHand) {
    std::map<const SourceFile*, std::vector<Diagnostic>> problems;
    for (const Diagnostic& diagnostic : analysis.problems())
        problems[diagnostic.place.file.get()].push_back(diagnostic);
    std::string lines;
    for (size_t index = 0; index < analysis.blobs.size(); ++index) {
        const Blob& blob = analysis.blobs[index];
        Json json = blobJson(blob, signaturesOfBlob(analysis, index));
        const std::optional<PackAddress> address = addressOf(blob);
        json["file"] = address ? address->path : analysis.input.file->path();
        json["array"] = valueIf(!address && !blob.name.empty(), blob.name);
        json["offset"] = address ? Json(address->offset) : Json();
        addFits(json, blob.shader, atHand);
        json["diagnostics"] = arrayOf(problems[blob.bytes.get()], [](const Diagnostic& diagnostic) {
            return Json{{"offset", diagnostic.place.span.begin},
                        {"severity", nameOf(diagnostic.severity)},
                        {"rule", specOf(diagnostic.rule).id},
                        {"message", diagnostic.message}};
        });
        lines += dumped(json, -1);
    }
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints) {
        Json json = blobJson({{}, {}, {}, shader}, {});
        for (const FoundSignature* found : written.of(*shader))
            json["signatures"].push_back(signatureJson(*found));
        json.update({{"file", analysis.input.file->path()},
                     {"entry", valueIf(!shader->entry.empty(), shader->entry)},
                     {"digest", nullptr}});
        addFits(json, shader, atHand);
        lines += dumped(json, -1);
    }
    return lines;
}

} // namespace rootsig
