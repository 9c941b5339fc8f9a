#pragma once

#include "core/analysis/found_signature.h"

namespace rootsig {

/// What a message of Direct3D's debug layer, or of DXC, is about.
struct ToolMessage {
    /// The debug layer's name and number for it, as in "#690: CREATE..."; empty for DXC's words alone.
    std::string title;
    /// Those that it can mean, the likeliest first.
    std::vector<Rule> rules = {};
    // As far as its text names them.
    std::optional<RegisterClass> registerClass = {};
    std::optional<uint32_t> space = {};
    std::optional<uint32_t> shaderRegister = {};
    std::optional<uint32_t> count = {};
    std::optional<uint32_t> parameter = {};
};

/// From its whole text, its name or its number. Nothing if it is none that concerns root signatures.
std::optional<ToolMessage> readToolMessage(std::string_view text);

/// Something of a signature, or of its shaders, that a message speaks of.
struct Culprit {
    std::string sentence;
    Place place;
    std::optional<ElementPath> element = {};
};

std::vector<Culprit> culpritsOf(const ToolMessage& message, const FoundSignature& found);

} // namespace rootsig
