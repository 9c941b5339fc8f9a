#include "core/shader/source/interpreter.h"

namespace rootsig::hlsl {
namespace {

/// How many arguments GetDimensions has when the first is a mip level; 0 if the shape has no such form.
size_t dimensionsWithMipLevel(ResourceShape shape) {
    using enum ResourceShape;
    switch (shape) {
    case Texture1D: return 3;
    case Texture1DArray:
    case Texture2D:
    case TextureCube: return 4;
    case Texture2DArray:
    case Texture3D:
    case TextureCubeArray: return 5;
    default: return 0;
    }
}

const Type* resultOfRead(const Type& resource, std::string_view method, Types& types) {
    if (!resource.is(TypeKind::Resource))
        return types.unknown();
    if (resource.shape == ResourceShape::RawBuffer || method.ends_with("Counter"))
        return types.numeric(Scalar::Uint, method.size() == 5 ? static_cast<uint32_t>(method.back() - '0') : 1);
    if (method.starts_with("Gather"))
        return types.numeric(resource.element->scalar, 4);
    if (method.starts_with("SampleCmp") || method.starts_with("Calculate") || method == "GetSamplePosition")
        return types.numeric(Scalar::Float, method == "GetSamplePosition" ? 2 : 1);
    return resource.element;
}

} // namespace

/// Most methods are named for an intrinsic of the ray tracing stages.
const Type* Interpreter::resultOfRayQuery(std::string_view method) {
    for (const std::string_view hit : {"Candidate", "Committed"})
        if (method.starts_with(hit))
            method.remove_prefix(hit.size());
    if (method == "TriangleBarycentrics" || method.ends_with("RayT"))
        return types_.numeric(Scalar::Float, method.ends_with("RayT") ? 1 : 2);
    const Type* type = resultOfIntrinsic(method);
    return type ? type : types_.unknown();
}

Operand Interpreter::callBuiltInMethod(const Operand& self, const code::Expression& name,
                                       std::vector<Operand>& arguments) {
    const std::string_view method = name.token->text;
    const Type& type = *self.type;
    const Value object = load(self);
    Cell result{Knowledge::Varying, arithmetic_.mixAll(object.cells).node};
    const auto noteAccess = [&](Access access) {
        if (!type.is(TypeKind::Resource) || object.cells.front().value < 1)
            return;
        access.resource = static_cast<uint32_t>(object.cells.front().value - 1);
        access.token = name.token;
        result.node = flow_.graph.access(access, result.node);
    };
    std::span<const Operand> inputs = arguments;
    if (method == "GetDimensions") {
        inputs = inputs.first(!inputs.empty() && inputs.size() == dimensionsWithMipLevel(type.shape) ? 1 : 0);
        noteAccess({.dimensionsQueried = true});
    } else if (method.starts_with("Interlocked")) {
        inputs = inputs.first(std::min<size_t>(inputs.size(), method.starts_with("InterlockedCompare") ? 3 : 2));
    } else if (inputs.size() > 1 && inputs.back().kind == Operand::Kind::Variable && inputs.back().type->cells == 1 &&
               flow_.read(inputs.back().start).knowledge == Knowledge::Undefined) {
        // A variable that has no value yet is there to get the status.
        inputs = inputs.first(inputs.size() - 1);
    }
    const bool usesCounter = method == "Append" || method == "Consume" || method.ends_with("crementCounter");
    if (usesCounter)
        noteAccess({.usesCounter = true});
    result.node = flow_.graph.both(result.node, mixOf(inputs).node);
    for (const Operand& output : std::span(arguments).subspan(inputs.size()))
        store(output, Arithmetic::filled(output.type, result));
    const bool writes =
        usesCounter || method.starts_with("Store") || method.starts_with("Interlocked") || method.starts_with("Write");
    if (writes || type.is(TypeKind::Object))
        flow_.keep(result.node);
    else if (!type.is(TypeKind::Resource))
        flow_.keep(flow_.graph.weak(result.node));
    if (type.is(TypeKind::Object) || method == "Get")
        return {Operand::Kind::Element, method == "Get" && type.element ? type.element : resultOfRayQuery(method),
                result};
    const Type* loaded =
        name.list.empty() ? resultOfRead(type, method, types_) : program_.findType(*name.list.front(), *frame_->scope);
    return operandOf(Arithmetic::filled(loaded ? loaded : types_.unknown(), result));
}

} // namespace rootsig::hlsl
