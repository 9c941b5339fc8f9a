#pragma once

#include "core/analysis/signatures_at_hand.h"
#include "core/shader/shader.h"

#include <map>

namespace rootsig {

/// Equal for signatures with equal bytes, however their parts are laid out.
std::string signatureId(const Signature& signature);

/// The signatures that came from one of the analysis's blobs.
std::span<const FoundSignature> signaturesOfBlob(const Analysis& analysis, size_t blob);

/// What is wrong with a blob's bytes, as opposed to the signature in them.
std::vector<Diagnostic> damageOf(const Analysis& analysis, const Blob& blob);

/// "pixel 6.0 (DXIL)".
std::string describeProgram(const Shader& shader);
std::string describeProgram(const Blob& blob);
/// Its size, and how much of it is read.
std::vector<std::string> sizeFactsOf(const Resource& resource);
/// Its kind, and what it associates.
std::string describeSubobject(const Subobject& subobject);

/// All that is known of each blob or entry point of a file.
std::string inspectAsText(const Analysis& analysis);
/// One object a line for each. A shader with no signature names those at hand that fit it.
std::string inspectAsJson(const Analysis& analysis, const SignaturesAtHand* atHand = nullptr);

/// Tries the signatures of a run on its shaders that have none.
class FitReport {
public:
    explicit FitReport(SignaturesAtHand given) : atHand_(std::move(given)) {}

    void add(const Analysis& analysis);
    /// Empty if there is nothing to try.
    std::string asText() const;

private:
    SignaturesAtHand atHand_;
    std::vector<ShaderPtr> shaders_;
    size_t untried_ = 0;
};

/// Sorts blobs or entry points by their signatures. It keeps each distinct signature, but only the first few names for
/// each.
class SignatureGroups {
public:
    /// Returns a line for each blob, which names its groups.
    std::string add(const Analysis& analysis);
    /// The largest group first.
    std::string asText() const;

private:
    struct Group {
        /// Counts from 1, in the order met. 0 is for the blobs with no signature.
        size_t number = 0;
        std::string text = {};
        size_t count = 0;
        std::vector<std::string> firstPaths = {};
    };

    size_t enrol(const Signature* signature, const std::string& path);
    /// Returns the end of the line.
    std::string enrolAll(const std::vector<const FoundSignature*>& signatures, const std::string& path);

    std::string_view noun_ = "blob";
    std::map<std::string, Group> byId_;
    size_t signatureCount_ = 0;
};

} // namespace rootsig
