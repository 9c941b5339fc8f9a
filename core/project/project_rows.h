#pragma once

#include "core/project/project_file.h"

/// A project as a list: signatures, and under each its problems and its shaders.
namespace rootsig {

enum class ProjectColumn : uint8_t { Name, Details, ShaderCount, Copies, File };
inline constexpr size_t projectColumnCount = 5;

constexpr bool holdsCounts(ProjectColumn column) {
    return column == ProjectColumn::ShaderCount || column == ProjectColumn::Copies;
}

/// It points into the project's files.
struct ProjectRow {
    enum class Kind : uint8_t { Problem, Shader, Signature, Heading };

    Kind kind = Kind::Heading;
    /// For a problem, its file, line and message.
    std::string name;
    /// Its file, from the project's folder.
    std::string where = {};
    /// Null for a heading.
    const ProjectFile* file = nullptr;
    /// The row's own, or that of its shader or problem, as `file` has it.
    const ProjectSignature* signature = nullptr;
    /// The row's own, or the blob that its signature or problem lies in.
    const ProjectShader* shader = nullptr;
    /// Null for a file that cannot be read.
    const Diagnostic* problem = nullptr;
    /// Of a blob's signature, among those that opening its source gives.
    size_t indexInSource = 0;
    /// Of its worst problem.
    std::optional<Severity> severity = {};
    size_t shaders = 0;
    /// How many rows have these very bytes, with this one.
    size_t copies = 1;
    /// Its names and its file in lower case, for searching.
    std::string words = {};
    /// Its position among its siblings when they are sorted by each column.
    std::array<uint32_t, projectColumnCount> ranks = {};

    /// Equal for copies; empty for what can have none.
    std::string_view id() const;
    /// The start of the id, which is enough to search by.
    std::string_view shortId() const { return id().substr(0, 8); }
    std::string textIn(ProjectColumn column) const;
    /// All that there is to say of it, a line each.
    std::vector<std::string> facts() const;
};

struct ProjectGroup {
    ProjectRow head;
    /// Problems first, and the gravest first among those and among the shaders.
    std::vector<ProjectRow> rows = {};
    /// Tells it from the others, and stays the same while its text is edited.
    std::string key = {};
};

struct ProjectRows {
    /// Those with errors first, then those with warnings, and then those with the most shaders.
    std::vector<ProjectGroup> groups;
    size_t signatures = 0;
    size_t shaders = 0;
    size_t errors = 0;
    size_t warnings = 0;
    size_t unreadable = 0;
};

/// `folder` ends with a separator.
ProjectRows rowsOf(const ProjectFiles& files, std::string_view folder);

/// "3 signatures, 20 shaders, 1 error".
std::string describe(const ProjectRows& rows);

} // namespace rootsig
