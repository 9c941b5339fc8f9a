#include "core/output/inspect.h"

#include "core/analysis/entry_points.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/digest.h"
#include "core/binary/rts0.h"
#include "core/model/describe.h"
#include "core/shader/read_shader.h"
#include "core/text/printer.h"

#include <algorithm>

namespace rootsig {
namespace {

std::string indented(std::string_view text) {
    std::string lines;
    for (size_t begin = 0; begin < text.size(); begin = lineEndAt(text, begin) + 1)
        lines += formatted("    {}\n", text.substr(begin, lineEndAt(text, begin) - begin));
    return lines;
}

std::string headline(const Blob& blob) {
    return formatted("{}: {}{}", printable(blob.bytes->path()), describeProgram(blob),
                     blob.container ? formatted(", digest {}", nameOf(blob.container->digest)) : "");
}

std::string headline(const Shader& entryPoint) {
    return formatted("{}: {}", printable(entryPoint.path), describeProgram(entryPoint));
}

std::string describeBinding(const Resource& resource) {
    std::vector<std::string> facts{kindOf(resource)};
    std::ranges::move(sizeFactsOf(resource), std::back_inserter(facts));
    if (!resource.certain)
        facts.emplace_back("not certain");
    std::string lines = formatted("    {:<18} {:<24} {}\n",
                                  resource.isAllocated() ? describeRegisters(resource.binding()) : "no register",
                                  resource.name.empty() ? "(no name)" : printable(resource.name), joined(facts, ", "));
    for (const BufferMember& member : resource.members)
        lines += formatted("      offset {:<9} {:<24} {}\n", member.offset, printable(member.name),
                           counted(member.bytes, "byte"));
    return lines;
}

std::string describeExport(const Shader& shader, const Export& function) {
    std::vector<std::string> facts{std::string(nameOf(function.stage))};
    for (const size_t index : function.resources)
        facts.push_back(describeResource(shader.resources[index]));
    if (function.localSignature)
        facts.push_back("local signature " + inQuotes(shader.subobjects[*function.localSignature].name));
    return formatted("    {}: {}\n", printable(function.name), joined(facts, ", "));
}

std::string describeShader(const Shader& shader) {
    std::string text;
    if (shader.features != 0)
        text += formatted("  Requires: {}\n", joined(featureNames(shader.features), ", "));
    if (!shader.vertexInputs.empty())
        text += formatted("  Vertex inputs: {}\n", printable(joined(shader.vertexInputs, ", ")));
    if (shader.isSource() && shader.incomplete)
        text += "  The code passes a limit, so bindings may be missing\n";
    text += shader.resources.empty() ? "  No bindings\n" : "  Bindings:\n";
    for (const Resource& resource : shader.resources)
        text += describeBinding(resource);
    text += shader.exports.empty() ? "" : "  Exports:\n";
    for (const Export& function : shader.exports)
        text += describeExport(shader, function);
    text += shader.subobjects.empty() ? "" : "  Subobjects:\n";
    for (const Subobject& subobject : shader.subobjects)
        text += printable(formatted("    {}: {}", subobject.name, describeSubobject(subobject))) + '\n';
    return text;
}

std::string describeSignature(const FoundSignature& found) {
    return formatted("  Root signature {}, version {}, {}:\n{}", inQuotes(found.name()),
                     nameOf(found.model().dialect.version), counted(dwordCost(found.model()), "DWORD"),
                     indented(printText(found.model())));
}

constexpr std::string_view shaderHasNoSignature = "  No root signature; 'rootsig generate' makes one that fits\n";

} // namespace

std::string signatureId(const Signature& signature) {
    return toHex(containerDigest(writeRts0(signature)));
}

std::span<const FoundSignature> signaturesOfBlob(const Analysis& analysis, size_t blob) {
    const Span own = analysis.blobs[blob].signatures;
    return std::span(analysis.signatures).subspan(own.begin, own.size());
}

std::vector<Diagnostic> damageOf(const Analysis& analysis, const Blob& blob) {
    std::vector<Diagnostic> damage;
    for (const Rule rule : {Rule::DamagedBlob, Rule::UnreadableShader, Rule::WrongDigest}) {
        const auto take = [&](const Diagnostics& problems) {
            std::ranges::copy_if(problems, std::back_inserter(damage), [&](const Diagnostic& problem) {
                return problem.rule == rule && problem.place.file == blob.bytes;
            });
        };
        take(analysis.diagnostics);
        for (size_t index = blob.signatures.begin; index < blob.signatures.end; ++index)
            take(analysis.signatures[index].diagnostics);
    }
    return damage;
}

std::string describeProgram(const Shader& shader) {
    if (shader.isSource())
        return formatted("{}{}{} (HLSL)", shader.stage == Stage::Unknown ? "unknown stage" : nameOf(shader.stage),
                         shader.model().empty() ? "" : " ", shader.model());
    return formatted("{} {} ({})", nameOf(shader.stage), shader.model(), shader.isDxil ? "DXIL" : "FXC");
}

std::string describeProgram(const Blob& blob) {
    if (blob.shader && blob.shader->stage != Stage::Unknown)
        return describeProgram(*blob.shader);
    return blob.container ? "container" : "bare RTS0 part";
}

std::vector<std::string> sizeFactsOf(const Resource& resource) {
    std::vector<std::string> facts;
    if (resource.bytes)
        facts.push_back(counted(*resource.bytes, "byte"));
    if (resource.usage && resource.usage->dynamicallyIndexed)
        facts.emplace_back("indexed dynamically");
    else if (resource.usage && resource.registerClass == RegisterClass::Cbv)
        facts.push_back(formatted("reads {}", counted(resource.usage->dwordsRead, "DWORD")));
    return facts;
}

std::string describeSubobject(const Subobject& subobject) {
    return formatted("{}{}{}{}", nameOf(subobject.kind), subobject.target.empty() ? "" : " of " + subobject.target,
                     subobject.exports.empty() ? "" : " for ", joined(subobject.exports, ", "));
}

std::string inspectAsText(const Analysis& analysis) {
    std::string text;
    for (size_t index = 0; index < analysis.blobs.size(); ++index) {
        const Blob& blob = analysis.blobs[index];
        text += headline(blob) + '\n';
        if (blob.container) {
            const ShaderIdentity identity = identityOf(blob.bytes->content(), *blob.container);
            if (!identity.hash.empty())
                text += formatted("  Shader hash: {}\n", identity.hash);
            if (!identity.debugName.empty())
                text += formatted("  Debug name: {}\n", printable(identity.debugName));
            text += "  Parts:\n";
            for (const Part& part : blob.container->parts)
                text += formatted("    {} {:>8} bytes  {}\n", printable(part.name), part.data.size(),
                                  describePart(part.name));
        }
        if (blob.shader)
            text += describeShader(*blob.shader);
        const std::span<const FoundSignature> signatures = signaturesOfBlob(analysis, index);
        if (signatures.empty())
            text += blob.shader ? shaderHasNoSignature : "  No root signature\n";
        for (const FoundSignature& found : signatures)
            text += describeSignature(found);
    }
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints) {
        text += headline(*shader) + '\n' + describeShader(*shader);
        const std::vector<const FoundSignature*> signatures = written.of(*shader);
        if (signatures.empty())
            text += shaderHasNoSignature;
        for (const FoundSignature* found : signatures)
            text += describeSignature(*found);
    }
    return text;
}

void FitReport::add(const Analysis& analysis) {
    constexpr size_t mostTried = 200;
    atHand_.add(analysis);
    for (ShaderPtr& shader : shadersLackingSignature(analysis)) {
        if (shaders_.size() < mostTried)
            shaders_.push_back(std::move(shader));
        else
            ++untried_;
    }
}

std::string FitReport::asText() const {
    constexpr size_t mostNamed = 8;
    if (atHand_.empty() || shaders_.empty())
        return {};
    std::string text = formatted("\nSignatures at hand that fit the shaders with none{}:\n",
                                 atHand_.isFull() ? formatted(", of the first {}", SignaturesAtHand::mostKept) : "");
    for (const ShaderPtr& shader : shaders_) {
        const std::vector<const SignatureAtHand*> fits = atHand_.fitting(shader);
        std::vector<std::string> titles;
        for (const SignatureAtHand* each : std::span(fits).first(std::min(fits.size(), mostNamed)))
            titles.push_back(each->title());
        if (fits.size() > mostNamed)
            titles.push_back(formatted("{} more", fits.size() - mostNamed));
        const std::string verdict = shader->incomplete ? "unknown, since bindings may be missing"
                                    : fits.empty()     ? "none fits"
                                                       : listed(titles, "and");
        text += printable(formatted("    {}: {}", shader->path, verdict)) + '\n';
    }
    return untried_ == 0 ? text
                         : text + formatted("    and {} that were not tried\n", counted(untried_, "more shader"));
}

size_t SignatureGroups::enrol(const Signature* signature, const std::string& path) {
    constexpr size_t mostPaths = 8;
    const auto [entry, isNew] = byId_.try_emplace(signature ? signatureId(*signature) : "");
    Group& group = entry->second;
    if (isNew && signature)
        group = {++signatureCount_, printText(*signature)};
    if (group.count++ < mostPaths)
        group.firstPaths.push_back(path);
    return group.number;
}

std::string SignatureGroups::enrolAll(const std::vector<const FoundSignature*>& signatures, const std::string& path) {
    std::string groups;
    for (const FoundSignature* found : signatures)
        groups += formatted(", signature {}", enrol(&found->model(), path));
    if (signatures.empty()) {
        enrol(nullptr, path);
        groups = ", no signature";
    }
    return groups + '\n';
}

std::string SignatureGroups::add(const Analysis& analysis) {
    std::string lines;
    for (size_t index = 0; index < analysis.blobs.size(); ++index) {
        const Blob& blob = analysis.blobs[index];
        lines += headline(blob);
        if (blob.shader)
            lines += ", " + counted(blob.shader->resources.size(), "binding");
        std::vector<const FoundSignature*> signatures;
        for (const FoundSignature& found : signaturesOfBlob(analysis, index))
            signatures.push_back(&found);
        lines += enrolAll(signatures, blob.bytes->path());
    }
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints) {
        noun_ = "shader";
        lines += formatted("{}, {}", headline(*shader), counted(shader->resources.size(), "binding"));
        lines += enrolAll(written.of(*shader), shader->path);
    }
    return lines;
}

std::string SignatureGroups::asText() const {
    std::vector<std::pair<std::string, Group>> all(byId_.begin(), byId_.end());
    std::ranges::sort(all, [](const auto& a, const auto& b) {
        return std::tie(b.second.count, a.second.number) < std::tie(a.second.count, b.second.number);
    });
    std::string text;
    for (const auto& [id, group] : all) {
        const size_t others = group.count - group.firstPaths.size();
        text += formatted("\n{}, in {}: {}{}\n{}",
                          group.number == 0 ? "No signature" : formatted("Signature {}", group.number),
                          counted(group.count, noun_), printable(joined(group.firstPaths, ", ")),
                          others == 0 ? "" : formatted(" and {} more", others), indented(group.text));
    }
    return text;
}

} // namespace rootsig
