#pragma once

#include "app/studio/editor_tabs.h"

class QMenu;
class QToolBar;

namespace rootsig::ui {

/// The actions that change the text or the structure.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(Workspace& workspace, EditorTabs& tabs) : workspace_(workspace), tabs_(tabs) {}

    void fillEditMenu(QMenu& menu);
    void fillInsertMenu(QMenu& menu);
    void fillZoomMenu(QMenu& menu);
    /// Call after the menus are filled.
    void fillToolBar(QToolBar& bar);
    void fillElementMenu(QMenu& menu);

private:
    using ElementGesture = std::function<Result<GroupGesture>(const Signature&, const Group&)>;

    QAction* addElementAction(QMenu& menu, const QString& text, const QKeySequence& keys, const ElementGesture& make);
    QAction* addTextAction(QMenu& menu, const QString& text, const QKeySequence& keys,
                           const std::function<void(EditorPage&)>& act);
    void addClipboardActions(QMenu& menu);
    bool performOnSelection(const ElementGesture& make);
    bool copySelection();
    void updateEnabled();

    Workspace& workspace_;
    EditorTabs& tabs_;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
    QAction* format_ = nullptr;
    QMenu* insertMenu_ = nullptr;
    std::map<ElementKind, QAction*> inserts_;
    QList<QAction*> onElements_;
    QList<QAction*> needSelection_;
    QList<QAction*> needDocument_;
};

} // namespace rootsig::ui
