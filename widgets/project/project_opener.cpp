#include "widgets/project/project_opener.h"

#include "core/base/format.h"
#include "widgets/common/qt_text.h"

namespace rootsig::ui {
namespace {

using Kind = ProjectRow::Kind;

/// Those with problems come first among the rows, so they are never the ones left out.
ShaderFiles shadersOf(const ProjectGroup& group) {
    // They are all checked again at each keystroke.
    constexpr size_t mostAttached = 1000;
    ShaderFiles files;
    const std::string branch = describe(group.head.signature->selection);
    for (const ProjectRow& row : group.rows) {
        if (row.kind != Kind::Shader || !row.shader->shader ||
            (!row.shader->selection.empty() && describe(row.shader->selection) != branch))
            continue;
        if (files.shaders.size() == mostAttached) {
            files.problem =
                formatted("only {} of its {} are attached", mostAttached, counted(group.head.shaders, "shader"));
            break;
        }
        files.shaders.push_back(row.shader->shader);
        files.sources << qt(row.file->path);
    }
    return files;
}

/// By name and line, since the document's text may be a little ahead of the project's.
const FoundSignature* counterpartOf(const ProjectSignature& signature, const Analysis& analysis) {
    const Declaration& wanted = signature.declarations.front();
    const auto lineOf = [](const Place& place) {
        return static_cast<ptrdiff_t>(place.file->lineColumn(place.span.begin).line);
    };
    const FoundSignature* nearest = nullptr;
    const auto distanceOf = [&](const FoundSignature& found) {
        return std::abs(lineOf(found.declarations.front().place) - lineOf(wanted.place));
    };
    for (const FoundSignature& found : analysis.signatures)
        if (found.isNamed(wanted.name) && (!nearest || distanceOf(found) < distanceOf(*nearest)))
            nearest = &found;
    return nearest;
}

/// Where the cursor goes; no file if the signature's own place will do.
Place placeOf(const ProjectRow& row) {
    if (row.problem)
        return row.problem->place;
    // An entry point in an include is compiled only as part of this file, which is the one to see.
    if (row.kind == Kind::Shader && !row.shader->blob && row.shader->shader->entryPlace.file->path() == row.file->path)
        return row.shader->shader->entryPlace;
    return {};
}

} // namespace

ProjectOpener::ProjectOpener(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
    connect(&workspace, &Workspace::aboutToRemove, this, [this](const Document* document) { groups_.erase(document); });
}

Document* ProjectOpener::open(const std::string& path, size_t signature, const Selection& selection,
                              MacroNames switches) {
    const QList<Document*> before = workspace_.documents();
    const Result<Document*> opened = workspace_.open(qt(path), signature);
    if (!opened) {
        emit workspace_.announced(tr("%1 cannot be opened: %2").arg(qt(path), qt(opened.error())));
        return nullptr;
    }
    if (*opened != preview_)
        outgoing_ = std::exchange(preview_, before.contains(*opened) ? nullptr : *opened);
    MacroNames& known = switches_[path];
    known.merge(switches);
    known.merge(macrosOf(selection));
    workspace_.showBranch(selection, known);
    return *opened;
}

void ProjectOpener::dropPreview() {
    Document* old = std::exchange(outgoing_, nullptr);
    if (old && workspace_.documents().contains(old) && !old->isModified() && !old->buffer().isUndoAvailable())
        workspace_.remove(old);
}

void ProjectOpener::keep() {
    if (preview_ == workspace_.active())
        preview_.clear();
}

bool ProjectOpener::show(const Place& place, const Selection& selection) {
    if (!open(place.file->path(), 0, selection, {}))
        return false;
    dropPreview();
    workspace_.reveal(place);
    return true;
}

bool ProjectOpener::show(const Project& project, const ProjectGroup& group, const ProjectRow& row) {
    if (!row.file)
        return false;
    const Place place = placeOf(row);
    const bool isInText = place.file && !place.file->isBinary();
    const std::string& source = row.shader ? row.shader->source : row.file->path;
    MacroNames switches;
    for (const ProjectSignature& signature : row.file->signatures)
        switches.merge(macrosOf(signature.selection));
    Document* document = open(isInText ? place.file->path() : source, row.indexInSource,
                              row.signature ? row.signature->selection : Selection(), std::move(switches));
    if (!document)
        return false;
    const Analysis& analysis = document->snapshot()->analysis;
    const FoundSignature* found = document->signature();
    if (row.signature && !document->origin()) {
        found = counterpartOf(*row.signature, analysis);
        if (found)
            document->chooseSignature(analysis.indexOf(*found));
    }
    // A shader is shown alone, and its signature with all of them.
    const bool wantsAll = found && row.signature && row.kind != Kind::Shader && group.head.kind == Kind::Signature;
    attach(*document, &project, wantsAll ? &group : nullptr);
    dropPreview();
    document->flush();
    if (row.shader && row.shader->blob)
        emit blobChosen(document, *row.shader->blob);
    if (isInText)
        workspace_.reveal(place);
    return true;
}

void ProjectOpener::attach(Document& document, const Project* project, const ProjectGroup* group) {
    Attachments attachments = document.attachments();
    const auto old = std::ranges::find(attachments, true, &Attachment::isFromProject);
    ShaderFiles files = group ? shadersOf(*group) : ShaderFiles();
    if (group)
        groups_[&document] = group->key;
    else
        groups_.erase(&document);
    if (files.shaders == (old == attachments.end() ? std::vector<ShaderPtr>() : old->files->shaders))
        return;
    if (old != attachments.end())
        attachments.erase(old);
    if (!files.shaders.empty())
        attachments.push_back({.path = qt(project->root),
                               .signature = qt(group->head.signature->declarations.front().name),
                               .files = std::make_shared<const ShaderFiles>(std::move(files)),
                               .isFromProject = true});
    document.setAttachments(std::move(attachments));
}

void ProjectOpener::follow(const Project* project) {
    const std::map<const Document*, std::string> keys = std::exchange(groups_, {});
    for (Document* document : workspace_.documents()) {
        const auto key = keys.find(document);
        if (key == keys.end())
            continue;
        const std::span groups = project ? std::span(project->rows.groups) : std::span<const ProjectGroup>();
        const auto group = std::ranges::find(groups, key->second, &ProjectGroup::key);
        attach(*document, project, group == groups.end() ? nullptr : &*group);
        // A signature that is gone while it is half typed gets them back.
        if (project)
            groups_.insert(*key);
    }
}

} // namespace rootsig::ui
