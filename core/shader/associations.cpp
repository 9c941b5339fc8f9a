#include "core/shader/parts.h"

#include <set>

namespace rootsig {
namespace {

using ByName = std::map<std::string_view, size_t>;

/// The signature of each export that an association names, itself or through its hit group.
ByName explicitAssociations(const Shader& shader, const ByName& signatures) {
    ByName associated;
    for (const Subobject& subobject : shader.subobjects)
        if (const auto target = signatures.find(subobject.target); target != signatures.end())
            for (const std::string& name : subobject.exports)
                if (subobject.kind == SubobjectKind::Association)
                    associated.emplace(name, target->second);
    for (const Subobject& subobject : shader.subobjects)
        if (const auto group = associated.find(subobject.name); group != associated.end())
            for (const std::string& member : subobject.exports)
                if (subobject.kind == SubobjectKind::HitGroup)
                    associated.emplace(member, group->second);
    return associated;
}

/// The one signature that is associated with an empty list, or failing that the one that is in no association.
std::optional<size_t> defaultAssociation(const Shader& shader, const ByName& signatures) {
    std::set<size_t> declared;
    std::set<size_t> unmentioned;
    for (const auto& [name, index] : signatures)
        unmentioned.insert(index);
    for (const Subobject& subobject : shader.subobjects) {
        const auto target = signatures.find(subobject.target);
        if (subobject.kind != SubobjectKind::Association || target == signatures.end())
            continue;
        unmentioned.erase(target->second);
        if (subobject.exports.empty())
            declared.insert(target->second);
    }
    const std::set<size_t>& candidates = declared.empty() ? unmentioned : declared;
    return candidates.size() == 1 ? std::optional(*candidates.begin()) : std::nullopt;
}

void associate(Shader& shader, SubobjectKind kind, std::optional<size_t> Export::* slot) {
    ByName signatures;
    for (size_t index = 0; index < shader.subobjects.size(); ++index)
        if (shader.subobjects[index].kind == kind)
            signatures.emplace(shader.subobjects[index].name, index);
    const ByName associated = explicitAssociations(shader, signatures);
    const std::optional<size_t> fallback = defaultAssociation(shader, signatures);
    for (Export& function : shader.exports) {
        auto found = associated.find(function.name);
        if (found == associated.end())
            found = associated.find(function.mangledName);
        function.*slot = found == associated.end() ? fallback : found->second;
    }
}

} // namespace

void associateSignatures(Shader& shader) {
    associate(shader, SubobjectKind::GlobalSignature, &Export::globalSignature);
    associate(shader, SubobjectKind::LocalSignature, &Export::localSignature);
}

} // namespace rootsig
