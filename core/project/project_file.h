#pragma once

#include "core/analysis/folder_scan.h"
#include "core/shader/shader.h"

/// What a project keeps of each of its files. It keeps no bytes of a blob.
namespace rootsig {

struct ProjectSignature : SignatureSummary {
    /// Equal for signatures with equal bytes; empty for one that is not wholly known.
    std::string id = {};
    std::vector<Binding> bindings = {};
    /// It was read from a blob.
    bool isCompiled = false;
    /// It is the RTS0 part of a shader, and so has no name of its own.
    bool isEmbedded = false;
};

/// An entry point or a blob.
struct ProjectShader {
    struct Use {
        /// Among the file's signatures.
        size_t signature = 0;
        /// Among those that opening `source` gives.
        size_t indexInSource = 0;
        /// Of the worst problem that the shader has with it.
        std::optional<Severity> severity = {};
    };

    /// The file, "file(entry)", "file(array)" or "pack(0x1a40)".
    std::string path;
    /// What to open: the file, or one container of a pack.
    std::string source;
    /// Null for a blob that holds only a signature.
    ShaderPtr shader;
    /// "pixel 6.0 (DXIL)".
    std::string program;
    /// Among the blobs of `source`; nothing for an entry point.
    std::optional<size_t> blob = {};
    /// Equal for blobs with equal bytes; empty for an entry point.
    std::string id = {};
    Selection selection = {};
    std::vector<Use> uses = {};
    /// What is wrong with a blob's bytes.
    std::vector<Diagnostic> damage = {};
    /// Its program, exports, variables, hash and debug name in lower case, for searching.
    std::string words = {};
};

struct ProjectFile {
    std::string path;
    /// Why it could not be read; empty if it was.
    std::string failure = {};
    std::vector<ProjectSignature> signatures = {};
    std::vector<ProjectShader> shaders = {};
    /// Those that belong to no signature and no blob.
    std::vector<Diagnostic> diagnostics = {};
    /// Its includes and its settings, as they were reached.
    std::vector<std::string> reads = {};
    /// It is text with no arrays, so a file that appears or vanishes may change what it includes.
    bool mayInclude = false;
    /// Of the file and all that it reads.
    size_t stamp = 0;

    FileSummary summary() const;
};

using ProjectFiles = std::vector<std::shared_ptr<const ProjectFile>>;

/// Fills in a file from its analysis, or from that of each container of a pack.
class ProjectFileReader {
public:
    explicit ProjectFileReader(ProjectFile& file) : file_(file) {}

    void add(const Analysis& analysis);

private:
    size_t addSignature(const FoundSignature& found, SignatureSummary summary, bool isInShader);
    void addBlobs(const Analysis& analysis, const std::vector<size_t>& positions);
    void addEntryPoints(const Analysis& analysis, const std::vector<size_t>& positions);

    ProjectFile& file_;
    /// The blobs of a pack mostly share a few signatures, which are kept once.
    std::map<std::string, size_t> embedded_;
};

/// The graver of the two.
std::optional<Severity> worseOf(std::optional<Severity> first, std::optional<Severity> second);

} // namespace rootsig
