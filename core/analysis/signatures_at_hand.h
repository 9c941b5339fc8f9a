#pragma once

#include "core/analysis/analysis.h"

#include <map>

namespace rootsig {

struct SignatureAtHand {
    Signature model;
    /// The first place where it was met: a file or a blob, and the name that it has there.
    std::string path;
    std::string name;
    /// Among the signatures of that file or blob.
    size_t index = 0;

    /// "scene.hlsli (RS)", or the path alone if that names it.
    std::string title() const;
};

/// Distinct signatures, to try on shaders that have none.
class SignaturesAtHand {
public:
    static constexpr size_t mostKept = 1000;

    /// Takes the global ones that are valid and wholly known.
    void add(const Analysis& analysis);
    bool empty() const { return byBytes_.empty(); }
    /// Some were left out for being past `mostKept`.
    bool isFull() const { return isFull_; }

    /// The smallest first. None fits a shader whose bindings may have been lost.
    std::vector<const SignatureAtHand*> fitting(const std::shared_ptr<const Shader>& shader) const;

private:
    std::map<std::string, SignatureAtHand> byBytes_;
    bool isFull_ = false;
};

/// The shaders of a file that have no signature of their own.
std::vector<std::shared_ptr<const Shader>> shadersLackingSignature(const Analysis& analysis);

} // namespace rootsig
