#pragma once

#include "core/analysis/found_signature.h"

#include <functional>

namespace rootsig {

enum class Encoding : uint8_t;
enum class Vendor : uint8_t;
struct Container;
struct Shader;
class IncludeCache;
class SettingsFinder;

enum class InputKind : uint8_t { Text, Source, Cpp, Metadata, Json, Binary };

struct Input {
    SourcePtr file;
    InputKind kind = InputKind::Text;
    Encoding encoding = {};

    bool isSource() const { return kind == InputKind::Source || kind == InputKind::Cpp; }
};

/// Shaders that a signature of the file has to fit.
struct GivenShaders {
    std::vector<std::shared_ptr<const Shader>> shaders = {};
    /// Which signature, where the file has several. Subobjects serve libraries together, and need no name.
    std::string signature = {};
    /// The subobject of the libraries that the signature stands in for, if it is none itself.
    std::string subobject = {};
    /// They are only part of their pipeline, so what they leave unused says nothing.
    bool arePartial = false;
};

/// When to read the entry points of shader source.
enum class SourceReading : uint8_t {
    Never,
    /// Only in a file that has a signature for them. They are held against it.
    ToCheck,
    /// In any file. Those that have a signature are held against it.
    Always,
    /// As the compiler would for the profile, and for `wantedMacro` as the entry point. None is checked.
    AsCompiled,
};

/// Says which signature the entry points of some files have, where no attribute does.
struct Pairing {
    /// The path of the signature's file, and its name if that has several.
    std::string signature;
    std::string name;
    /// Paths, in which `*` stands for any part of a name and `**` for any folders.
    std::vector<std::string> files;
};

/// A signature in a file. The name may be empty if the file has only one.
struct SignatureAddress {
    std::string path;
    std::string name;
};

struct Options {
    /// Overrides what the file says of itself.
    DialectChoice dialect;
    Environment environment;
    /// A macro to read as a signature whatever it looks like.
    std::string wantedMacro;
    /// The binding tier to hold signatures to; 0 for none.
    unsigned tier = 0;
    /// For text that names none itself.
    std::optional<Compiler> usualCompiler;
    /// Whose advice to add to the general advice.
    std::optional<Vendor> vendor;
    RuleSet switchedOff;
    /// Of each severity, for one signature's text.
    size_t diagnosticLimit = Diagnostics::usualLimit;
    /// A source file with no signature of its own shows those of its includes.
    bool fallBackOnIncludes = true;
    /// Saves `addOtherBranches` from reading the file a second time.
    bool findReversals = false;
    /// Without it, only the signatures of a compiled shader are read.
    bool readShaders = true;
    SourceReading sourceReading = SourceReading::ToCheck;
    /// Entry points are not read only to be held against the signatures that this accepts.
    std::function<bool(const FoundSignature&)> isChecked;
    std::vector<Pairing> pairings;
    /// Other C++ files, whose definitions may be used.
    std::vector<std::string> with;
    /// C++ files whose binding calls are all for the signature.
    std::vector<std::string> calls;
    /// Likewise, each for the signature that it names. Its files are C++.
    std::vector<Pairing> callers;
    /// Signatures that are meant to be the same.
    std::vector<std::array<SignatureAddress, 2>> twins;
    std::vector<GivenShaders> shaders;
    /// Signatures from other files that go with these: the global one of local ones, or the reverse.
    std::vector<FoundSignature> partners;
    /// May be shared between analyses; each makes its own if there is none.
    std::shared_ptr<IncludeCache> includes;
    std::shared_ptr<SettingsFinder> settings;
};

/// A container or a bare RTS0 part: a whole file, or one array of a C header.
struct Blob {
    /// The array's name; empty for a whole file.
    std::string name;
    SourcePtr bytes;
    /// Null for a bare part.
    std::shared_ptr<const Container> container = {};
    /// Null if it holds only a signature. See core/shader/shader.h.
    std::shared_ptr<const Shader> shader = {};
    /// The indices of its signatures in the analysis.
    Span signatures = {};
};

/// All that is known of one file at one moment. Never changed once made.
struct Analysis {
    Input input;
    Options options;
    std::vector<FoundSignature> signatures = {};
    std::vector<Blob> blobs = {};
    /// The problems that belong to no one signature.
    Diagnostics diagnostics = {};

    /// Of all the signatures that were read.
    size_t elementCount = 0;
    /// The project's settings file, if one applied.
    std::string settingsPath = {};

    // For source files.
    /// Also the file of a paired signature.
    std::vector<SourcePtr> includes = {};
    /// Its entry points, as far as `Options::sourceReading` asks for them.
    std::vector<std::shared_ptr<const Shader>> entryPoints = {};
    /// The index of the signature that a pairing gives it.
    std::optional<size_t> paired = {};
    std::vector<Span> inactive = {};
    /// The macros that decide the inactive branches.
    std::vector<std::string> testedMacros = {};
    std::vector<Reversal> reversals = {};
    /// For C++: the paths that its strings give for shaders, source or compiled, as they are written.
    std::vector<std::string> namedShaders = {};
    /// See core/analysis/branches.h.
    Selection selection = {};

    const FoundSignature* find(std::string_view name) const;
    /// Null unless the signature came from a blob.
    const Blob* blobOf(const FoundSignature& found) const;
    /// `found` must be one of `signatures`.
    size_t indexOf(const FoundSignature& found) const { return static_cast<size_t>(&found - signatures.data()); }
    /// The named signature, or with no name the only one. Says why if there is no such thing.
    Result<const FoundSignature*> choose(std::string_view name) const;
    bool isHeldAgainst(const FoundSignature& found, const GivenShaders& given) const;
    /// The input, its includes and its settings.
    std::vector<std::string> filesRead() const;
    /// The compiled shaders among the blobs, or the entry points of source.
    std::vector<std::shared_ptr<const Shader>> shaders() const;
    /// The general diagnostics and those of one signature, or of all, in order and each once.
    Diagnostics problems(const FoundSignature* only = nullptr) const;
};

Analysis analyse(Input input, Options options = {});

/// `analyse`, with the project's settings file behind the options.
Analysis analyseInProject(Input input, Options options = {});

/// `analyseInProject` for a file's bytes. If they cannot be decoded, that is one of the diagnostics.
Analysis analyseBytes(const std::string& path, std::string bytes, Options options = {});

/// Fails only if the file cannot be read.
Result<Analysis> analyseFile(const std::string& path, Options options = {});

/// For signature text that is in no file.
Analysis analyseText(std::string text, Options options = {});

} // namespace rootsig
