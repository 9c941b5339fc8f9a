#pragma once

#include "core/project/project_rows.h"

namespace rootsig {

struct ProjectSorting {
    /// Nothing for the usual order, which has problems first.
    std::optional<ProjectColumn> column = {};
    bool isDescending = false;
};

/// A group as a search shows it.
struct FoundGroup {
    const ProjectGroup* group = nullptr;
    std::vector<const ProjectRow*> rows = {};
    /// One of the rows has something that was asked for, and is not there only for its signature's name.
    bool hasMatchInside = false;
};

/// The rows that have every word of the query. A word is a register ("t3", "t3-t5,space1"), a space, a stage, "error",
/// "warning", "copies", "=" and the start of an id, or else part of a name, a file or a variable.
std::vector<FoundGroup> searchProject(const ProjectRows& rows, std::string_view query, ProjectSorting sorting = {});

/// "Found 1 signature and 12 shaders".
std::string describe(const std::vector<FoundGroup>& groups);

} // namespace rootsig
