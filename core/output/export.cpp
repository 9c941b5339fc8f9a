#include "core/output/export.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/c_array.h"
#include "core/binary/rts0.h"
#include "core/formats/cpp/cpp_header.h"
#include "core/formats/json/json_form.h"
#include "core/formats/metadata/metadata.h"
#include "core/model/describe.h"
#include "core/picture/pictures.h"
#include "core/picture/svg.h"

#include <algorithm>

namespace rootsig {
namespace {

Result<std::string> writeHlsl(const ExportRequest& request) {
    const Signature& signature = request.signature;
    if (const auto unspellable = findUnspellable(signature)) {
        const auto& [path, field] = *unspellable;
        return failure(formatted("HLSL cannot hold the {}: {} has no spelling for its {}, {}",
                                 describeElement(signature, path), titleOf(signature.dialect.compiler), nameOf(field),
                                 describeValue(field, signature.at(path).get(field))));
    }
    return printMacro(signature, request.name, request.remarks);
}

using Written = Result<std::string>;

std::span<const Variable> variablesIn(const ExportRequest& request) {
    return request.variables ? std::span(*request.variables) : std::span<const Variable>();
}

template <CppStyle Style>
Written writeCpp(const ExportRequest& request) {
    return writeCppHeader(request.signature, request.name,
                          nameElements(request.signature, request.remarks, variablesIn(request)), Style);
}

constexpr ExportForm forms[]{
    {"container", "Container for CreateRootSignature", "bin", true,
     [](const ExportRequest& request) -> Written { return writeSignatureContainer(request.signature); }},
    {"rts0", "Bare RTS0 part", "rts0", true,
     [](const ExportRequest& request) -> Written { return writeRts0(request.signature); }},
    {"header", "C array", "h", false,
     [](const ExportRequest& request) -> Written {
         return writeCArray(writeSignatureContainer(request.signature), request.name);
     }},
    {"cpp", "C++ for d3d12.h", "h", false, writeCpp<CppStyle::D3d12>},
    {"cpp-d3dx12", "C++ for d3dx12.h", "h", false, writeCpp<CppStyle::D3dx12>},
    {"metadata", "LLVM metadata", "ll", false,
     [](const ExportRequest& request) -> Written { return writeMetadata(request.signature); }},
    {"hlsl", "HLSL macro", "hlsli", false, writeHlsl},
    {"text", "Signature text", "rootsig", false,
     [](const ExportRequest& request) -> Written { return printText(request.signature, request.remarks); }},
    {"json", "JSON", "json", false,
     [](const ExportRequest& request) -> Written {
         return writeJsonForm(request.signature, request.name, request.remarks);
     }},
    {"svg", "Layout as SVG", "svg", false,
     [](const ExportRequest& request) -> Written {
         return picture::writeSvg(picture::layoutPicture(request.signature, request.remarks, request.problems,
                                                         picture::exportWidth, variablesIn(request)));
     }},
};

} // namespace

std::span<const ExportForm> exportForms() {
    return forms;
}

const ExportForm* exportFormNamed(std::string_view name) {
    const auto* found = std::ranges::find(forms, name, &ExportForm::name);
    return found == std::end(forms) ? nullptr : found;
}

std::string exportNameOf(const FoundSignature& found) {
    if (!found.frontEnd->isInStoredForm())
        return found.name();
    std::string name;
    for (const char c : found.name())
        if (isWordCharacter(c) || !name.ends_with('_'))
            name += isWordCharacter(c) ? c : '_';
    if (name.ends_with('_') && !found.name().ends_with('_'))
        name.pop_back();
    return identifierFrom(name);
}

Diagnostics exportProblems(const Analysis& analysis, const FoundSignature& found, UnknownValues unknowns) {
    const SourcePtr& own = found.declarations.front().place.file;
    Diagnostics problems;
    for (Diagnostic diagnostic : analysis.problems(&found)) {
        const bool inAnotherBlob = own->isBinary() && diagnostic.place.file->isBinary() && diagnostic.place.file != own;
        if (diagnostic.rule == Rule::UncertainBranch || diagnostic.rule == Rule::BrokenDirective ||
            (diagnostic.rule == Rule::RunTimeValue && unknowns == UnknownValues::Refused))
            diagnostic.severity = Severity::Error;
        if (!inAnotherBlob && !diagnostic.isMisfit && diagnostic.rule != Rule::TwinDrift)
            problems.add(std::move(diagnostic));
    }
    return problems;
}

} // namespace rootsig
