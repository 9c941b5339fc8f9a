#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/hlsl/finder.h"
#include "core/shader/shader.h"

/// The shaders of a source file, and the signatures that they have.
namespace rootsig {

/// The last of the options' pairings that names the file; null if none does.
const Pairing* pairingFor(const std::string& path, const Options& options);

/// Reads as many as the options ask for. Comes after the signatures have been read.
std::vector<Shader> readEntryPoints(const SourceFindings& findings, const Pairing* pairing, Analysis& analysis);

/// Gives the shaders their signatures, and the analysis the shaders.
void addEntryPoints(Analysis& analysis, std::vector<Shader> shaders, const Shader& associations,
                    const Pairing* pairing);

/// The signatures that the source gives its entry points. The analysis must outlive it.
class EntrySignatures {
public:
    explicit EntrySignatures(const Analysis& analysis);

    /// The attribute of an entry point, or the subobjects of a library.
    std::vector<const FoundSignature*> of(const Shader& shader) const;

private:
    std::map<std::string_view, std::vector<const FoundSignature*>> attributes_;
    std::vector<const FoundSignature*> subobjects_;
};

/// For each signature, the entry points that the source or a pairing gives it.
std::vector<std::vector<ShaderPtr>> ownShadersOf(const Analysis& analysis);

/// The entry points of the .hlsl file that has the blob's name; none if there is no such file.
std::vector<ShaderPtr> readSourceBeside(const std::string& blob, const Options& options);

} // namespace rootsig
