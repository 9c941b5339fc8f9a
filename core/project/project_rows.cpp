#include "core/project/project_rows.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/project/project_order.h"

#include <set>

namespace rootsig {
namespace {

using Kind = ProjectRow::Kind;

std::string withSelection(std::string name, const Selection& selection) {
    return selection.empty() ? std::move(name) : formatted("{} with {}", name, describe(selection));
}

/// What says nothing is left out: "main", a header that its array is named after, and the only pack in sight.
std::string nameOfShader(const ProjectShader& shader, const ProjectFile& file, bool isOnlyFile) {
    if (shader.path.size() <= file.path.size())
        return std::string(fileNameOf(file.path));
    const std::string part = shader.path.substr(file.path.size() + 1, shader.path.size() - file.path.size() - 2);
    if (part == "main")
        return std::string(fileNameOf(file.path));
    return shader.blob && (isOnlyFile || part == stemOf(file.path)) ? part
                                                                    : formatted("{}({})", fileNameOf(file.path), part);
}

class RowBuilder {
public:
    RowBuilder(const ProjectFiles& files, std::string_view folder) : files_(files), folder_(folder) {}

    ProjectRows build() && {
        for (const auto& file : files_)
            for (const ProjectSignature& signature : file->signatures)
                fragments_.learnFrom(signature);
        // Source comes first, since blobs join the signature that they were compiled with.
        for (const auto& file : files_)
            for (const ProjectSignature& signature : file->signatures)
                if (!signature.isCompiled && signature.partOf.empty() && !fragments_.overrule(signature))
                    addWritten(*file, signature);
        for (size_t index = 0; index < groups_.size(); ++index)
            if (const auto [known, isNew] = byId_.try_emplace(groups_[index].head.id(), index); !isNew)
                known->second.reset();
        for (const auto& file : files_)
            for (const ProjectShader& shader : file->shaders)
                addShader(*file, shader);
        for (const auto& file : files_)
            addOtherProblems(*file);
        for (ProjectGroup* group : {&without_, &others_})
            if (!group->rows.empty())
                groups_.push_back(std::move(*group));
        return finish();
    }

private:
    std::string relative(const std::string& path) const {
        const std::string normal = path.find("/.") == std::string::npos ? path : normalPath(path);
        return normal.starts_with(folder_) ? normal.substr(folder_.size()) : normal;
    }

    /// A macro that many shaders include has one row, unless their defines make different signatures of it.
    void addWritten(const ProjectFile& file, const ProjectSignature& signature) {
        const Declaration& declaration = signature.declarations.front();
        const auto [known, isNew] = byPlace_.try_emplace(
            {keyOf_(declaration.place), declaration.name, signature.id, signature.dwords}, groups_.size());
        const ProjectRow head{Kind::Signature, withSelection(declaration.name, signature.selection),
                              relative(declaration.place.file->path()), &file, &signature};
        // It is best opened in the file that holds its text, and with no defines.
        const auto distance = [](const ProjectRow& row) {
            return std::pair(row.signature->declarations.front().place.file->path() != row.file->path,
                             !row.signature->selection.empty());
        };
        if (isNew)
            groups_.push_back({head});
        else if (distance(head) < distance(groups_[known->second].head))
            groups_[known->second].head = head;
        groupOf_[&signature] = known->second;
        for (const Diagnostic& problem : signature.diagnostics)
            addProblem(known->second, {.name = {}, .file = &file, .signature = &signature, .problem = &problem});
    }

    size_t groupOfCompiled(const ProjectRow& blob) {
        const ProjectSignature& signature = *blob.signature;
        if (const auto known = groupOf_.find(&signature); known != groupOf_.end())
            return known->second;
        ProjectRow head = blob;
        head.kind = Kind::Signature;
        head.name = signature.isEmbedded ? formatted("Embedded {}", head.id().empty() ? "signature" : head.shortId())
                                         : signature.declarations.front().name;
        std::optional<size_t> unknown;
        std::optional<size_t>& index = signature.id.empty() ? unknown : byId_[signature.id];
        if (!index) {
            index = groups_.size();
            groups_.push_back({head});
        } else if (groups_[*index].head.signature->isEmbedded && !signature.isEmbedded) {
            groups_[*index].head = head;
        }
        ProjectRow row = blob;
        for (const Diagnostic& problem : signature.diagnostics) {
            row.problem = &problem;
            // Every blob with these bytes says the same.
            if (!messages_.contains({*index, problem.message}))
                addProblem(*index, row);
        }
        return groupOf_[&signature] = *index;
    }

    void addShader(const ProjectFile& file, const ProjectShader& shader) {
        ProjectRow row{Kind::Shader,
                       withSelection(nameOfShader(shader, file, files_.size() == 1), shader.selection),
                       relative(file.path),
                       &file,
                       nullptr,
                       &shader};
        const auto addTo = [&](ProjectGroup& group, ProjectRow own) {
            for (const Diagnostic& problem : shader.damage) {
                own.severity = worseOf(own.severity, problem.severity);
                ProjectRow damage = own;
                damage.problem = &problem;
                group.rows.push_back(problemRow(std::move(damage)));
            }
            group.rows.push_back(std::move(own));
        };
        std::set<size_t> joined;
        for (const ProjectShader::Use& use : shader.uses) {
            ProjectRow own = row;
            own.signature = &file.signatures[use.signature];
            own.indexInSource = use.indexInSource;
            if (!own.signature->isCompiled && !groupOf_.contains(own.signature))
                continue;
            const size_t index = own.signature->isCompiled ? groupOfCompiled(own) : groupOf_[own.signature];
            own.severity = use.severity;
            if (joined.insert(index).second)
                addTo(groups_[index], std::move(own));
        }
        if (joined.empty())
            addTo(without_, std::move(row));
        rows_.shaders += shader.shader ? 1 : 0;
        ++blobCopies_[shader.id];
    }

    ProjectRow problemRow(ProjectRow row) {
        const Diagnostic& problem = *row.problem;
        const Place& place = problem.place;
        row.kind = Kind::Problem;
        row.severity = problem.severity;
        row.where = relative(describe(place));
        row.name =
            formatted("{}{}: {}", fileNameOf(place.file->path()),
                      place.file->isBinary() ? "" : formatted(":{}", place.file->lineColumn(place.span.begin).line),
                      problem.message);
        if (counted_.emplace(keyOf_(place), problem.message).second) {
            rows_.errors += problem.severity == Severity::Error ? 1 : 0;
            rows_.warnings += problem.severity == Severity::Warning ? 1 : 0;
        }
        return row;
    }

    void addProblem(size_t group, const ProjectRow& row) {
        messages_.emplace(group, row.problem->message);
        if (listed_.emplace(group, keyOf_(row.problem->place), row.problem->message).second)
            groups_[group].rows.push_back(problemRow(row));
    }

    /// Those of the file as a whole, or of a macro that is only a piece.
    void addOtherProblems(const ProjectFile& file) {
        if (!file.failure.empty()) {
            ++rows_.unreadable;
            const std::string where = relative(file.path);
            others_.rows.push_back({.kind = Kind::Problem,
                                    .name = formatted("{} cannot be read: {}", where, file.failure),
                                    .where = where,
                                    .file = &file,
                                    .severity = Severity::Error});
        }
        const auto addNew = [&](const std::vector<Diagnostic>& problems, const ProjectSignature* signature) {
            for (const Diagnostic& problem : problems)
                if (!counted_.contains({keyOf_(problem.place), problem.message}))
                    others_.rows.push_back(
                        problemRow({.name = {}, .file = &file, .signature = signature, .problem = &problem}));
        };
        addNew(file.diagnostics, nullptr);
        for (const ProjectSignature& signature : file.signatures)
            if (!signature.partOf.empty() && !fragments_.overrule(signature))
                addNew(signature.diagnostics, &signature);
    }

    static void addWords(ProjectRow& row) {
        row.words = row.name + '\n' + row.where;
        if (row.problem)
            row.words.append("\n").append(specOf(row.problem->rule).id);
        if (row.kind == Kind::Signature)
            for (const Declaration& declaration : row.signature->declarations)
                if (declaration.kind == DeclarationKind::Macro || declaration.isSubobject())
                    row.words.append("\n").append(declaration.name);
        row.words = lowercased(row.words);
    }

    ProjectRows finish() {
        std::map<std::string_view, size_t> signatureCopies;
        std::unordered_map<std::string, size_t> names;
        for (const ProjectGroup& group : groups_) {
            ++signatureCopies[group.head.id()];
            ++names[group.head.name];
        }
        std::unordered_map<std::string, size_t> namesakes;
        for (ProjectGroup& group : groups_) {
            ProjectRow& head = group.head;
            for (ProjectRow& row : group.rows) {
                head.severity = worseOf(head.severity, row.severity);
                head.shaders += row.kind == Kind::Shader && row.shader->shader ? 1 : 0;
                row.copies = row.id().empty() ? 1 : blobCopies_[row.id()];
                addWords(row);
            }
            head.copies = head.id().empty() ? 1 : signatureCopies[head.id()];
            if (head.kind == Kind::Signature) {
                ++rows_.signatures;
                addWords(head);
            }
            const std::string name = head.name + '\n' + (head.shader ? "" : head.where);
            group.key = formatted("{}\n{}", name, namesakes[name]++);
            if (head.kind == Kind::Signature && (names[head.name] > 1 || head.name == "main"))
                head.name += formatted(" in {}", fileNameOf(head.where));
        }
        rows_.groups = std::move(groups_);
        putInOrder(rows_.groups);
        return std::move(rows_);
    }

    const ProjectFiles& files_;
    std::string_view folder_;
    ProjectRows rows_;
    std::vector<ProjectGroup> groups_;
    ProjectGroup without_{{Kind::Heading, "No signature"}};
    ProjectGroup others_{{Kind::Heading, "Other problems"}};
    PlaceKeys keyOf_;
    Fragments fragments_;
    std::map<std::tuple<PlaceKeys::Key, std::string_view, std::string_view, uint64_t>, size_t> byPlace_;
    /// The group for a blob's signature. Nothing yet where several in source have its bytes: any may be the one.
    std::unordered_map<std::string_view, std::optional<size_t>> byId_;
    std::unordered_map<const ProjectSignature*, size_t> groupOf_;
    std::unordered_map<std::string_view, size_t> blobCopies_;
    std::set<std::tuple<size_t, PlaceKeys::Key, std::string_view>> listed_;
    std::set<std::pair<size_t, std::string_view>> messages_;
    std::set<std::pair<PlaceKeys::Key, std::string_view>> counted_;
};

std::string detailsOf(const ProjectRow& row) {
    if (row.kind == Kind::Signature)
        return row.signature->describeCost();
    // The language is left to `facts`.
    return row.kind == Kind::Shader ? row.shader->program.substr(0, row.shader->program.find(" (")) : "";
}

std::string describeVariables(const Shader& shader) {
    constexpr size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const Resource& resource : std::span(shader.resources).first(std::min(shader.resources.size(), mostNamed)))
        names.push_back(describeResource(resource));
    if (names.size() < shader.resources.size())
        names.push_back(formatted("{} more", shader.resources.size() - names.size()));
    return names.empty() ? "Uses no register" : "Uses " + listed(names, "and");
}

} // namespace

std::string_view ProjectRow::id() const {
    if (kind == Kind::Signature)
        return signature->id;
    return kind == Kind::Shader ? shader->id : std::string_view();
}

std::string ProjectRow::textIn(ProjectColumn column) const {
    switch (column) {
    case ProjectColumn::Name: return name;
    case ProjectColumn::Details: return detailsOf(*this);
    case ProjectColumn::ShaderCount: return shaders == 0 ? "" : std::to_string(shaders);
    case ProjectColumn::Copies: return copies == 1 ? "" : std::to_string(copies);
    case ProjectColumn::File: break;
    }
    return where;
}

std::vector<std::string> ProjectRow::facts() const {
    std::vector<std::string> lines;
    if (!where.empty())
        lines.push_back(where);
    if (kind == Kind::Signature)
        lines.push_back(formatted("{} signature, version {}, {}, for {}", signature->local ? "Local" : "Global",
                                  nameOf(signature->dialect.version), signature->describeCost(),
                                  counted(shaders, "shader")));
    if (kind == Kind::Shader)
        lines.push_back(shader->program);
    if (kind == Kind::Shader && shader->shader)
        lines.push_back(describeVariables(*shader->shader));
    if (copies > 1)
        lines.push_back(formatted("{} have these very bytes; search for ={} to list them",
                                  counted(copies, kind == Kind::Shader ? "blob" : "signature"), shortId()));
    return lines;
}

ProjectRows rowsOf(const ProjectFiles& files, std::string_view folder) {
    return RowBuilder(files, folder).build();
}

std::string describe(const ProjectRows& rows) {
    std::vector<std::string> parts{counted(rows.signatures, "signature"), counted(rows.shaders, "shader")};
    if (rows.signatures == 0 && rows.shaders != 0)
        parts = {counted(rows.shaders, "shader"), "none with a signature"};
    if (rows.errors != 0)
        parts.push_back(counted(rows.errors, "error"));
    if (rows.warnings != 0)
        parts.push_back(counted(rows.warnings, "warning"));
    if (rows.unreadable != 0)
        parts.push_back(formatted("{} unreadable", rows.unreadable));
    if (parts.size() == 2)
        parts.emplace_back("no errors");
    return joined(parts, ", ");
}

} // namespace rootsig
