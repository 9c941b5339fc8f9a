#pragma once

#include "widgets/document/workspace.h"
#include "widgets/editor/editor_page.h"

#include <QTabWidget>

namespace rootsig::ui {

/// A blob goes by its own name until its text is edited, and then by the name that the text would be saved under.
QString captionOf(const Document& document);

/// One tab for each document, in step with the workspace. Other pages may be added beside them.
class EditorTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit EditorTabs(Workspace& workspace);

    /// Null while another kind of page is in front.
    EditorPage* currentPage() const { return qobject_cast<EditorPage*>(currentWidget()); }
    EditorPage* pageOf(const Document* document) const;

signals:
    void pageAdded(rootsig::ui::EditorPage* page);
    /// The cursor of the page in front moved, or another page came to the front.
    void cursorMoved();
    void titleChanged();

private:
    void addPage(Workspace& workspace, Document* document);
};

} // namespace rootsig::ui
