#include "app/studio/editor_tabs.h"

#include "widgets/common/qt_text.h"

#include <QFileInfo>

namespace rootsig::ui {

QString captionOf(const Document& document) {
    const std::optional<Origin>& origin = document.origin();
    if (!origin || document.isModified())
        return document.title();
    const std::vector<FoundSignature>& signatures = origin->analysis->signatures;
    const bool isOneOfSeveral = signatures.size() > 1 && origin->signature < signatures.size();
    return QFileInfo(origin->path).fileName() + (isOneOfSeveral ? ": " + qt(signatures[origin->signature].name()) : "");
}

EditorTabs::EditorTabs(Workspace& workspace) {
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    connect(&workspace, &Workspace::added, this,
            [this, &workspace](Document* document) { addPage(workspace, document); });
    connect(&workspace, &Workspace::aboutToRemove, this, [this](const Document* document) { delete pageOf(document); });
    connect(&workspace, &Workspace::activated, this, [this](const Document* document) {
        if (document)
            setCurrentWidget(pageOf(document));
    });
    connect(&workspace, &Workspace::refused, this, [this](const QString& reason) {
        if (EditorPage* page = currentPage())
            page->showRefusal(reason);
    });
    connect(this, &QTabWidget::currentChanged, this, [this, &workspace] {
        setFocusProxy(currentWidget());
        workspace.activate(currentPage() ? &currentPage()->document() : nullptr);
        emit cursorMoved();
        emit titleChanged();
    });
}

EditorPage* EditorTabs::pageOf(const Document* document) const {
    for (int index = 0; index < count(); ++index)
        if (auto* page = qobject_cast<EditorPage*>(widget(index)); page && &page->document() == document)
            return page;
    return nullptr;
}

void EditorTabs::addPage(Workspace& workspace, Document* document) {
    auto* page = new EditorPage(workspace, *document);
    const auto showTitle = [this, page, document] {
        setTabText(indexOf(page), withoutMnemonics(captionOf(*document)) + (document->isModified() ? "*" : ""));
        const QString file =
            document->origin() && !document->isModified() ? document->origin()->path : document->path();
        setTabToolTip(indexOf(page), file.isEmpty() ? tr("Not saved yet") : tooltip({}, file.toStdString()));
        emit titleChanged();
    };
    addTab(page, {});
    showTitle();
    connect(document, &Document::titleChanged, page, showTitle);
    connect(&page->editor(), &QPlainTextEdit::cursorPositionChanged, this, &EditorTabs::cursorMoved);
    emit pageAdded(page);
    setCurrentWidget(page);
    page->setFocus();
}

} // namespace rootsig::ui
