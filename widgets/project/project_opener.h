#pragma once

#include "core/project/project.h"
#include "widgets/document/workspace.h"

#include <QPointer>

namespace rootsig::ui {

/// Brings what a project's row stands for to the front. A tab that it opens gives way to the next, unless the user
/// has edited it or asked to keep it.
class ProjectOpener : public QObject {
    Q_OBJECT

public:
    ProjectOpener(Workspace& workspace, QObject* parent);

    /// `row` is the group's head or one of its rows. Returns whether anything is on show for it.
    bool show(const Project& project, const ProjectGroup& group, const ProjectRow& row);
    bool show(const Place& place, const Selection& selection);
    /// The tab in front stays.
    void keep();
    /// Renews the shaders that it has attached; with no project, takes them away.
    void follow(const Project* project);

signals:
    /// One of the blobs of the document's origin should be shown.
    void blobChosen(rootsig::ui::Document* document, size_t blob);

private:
    Document* open(const std::string& path, size_t signature, const Selection& selection, MacroNames switches);
    void attach(Document& document, const Project* project, const ProjectGroup* group);
    void dropPreview();

    Workspace& workspace_;
    QPointer<Document> preview_;
    QPointer<Document> outgoing_;
    /// The macros that it has set to select a branch, for each file.
    std::map<std::string, MacroNames> switches_;
    /// The key of the group whose shaders each document has.
    std::map<const Document*, std::string> groups_;
};

} // namespace rootsig::ui
