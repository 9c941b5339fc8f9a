#pragma once

#include "widgets/document/workspace.h"

#include <QWidget>

namespace rootsig::ui {

/// A view of the workspace that does no work while it is out of sight.
class Panel : public QWidget {
    Q_OBJECT

public:
    explicit Panel(Workspace& workspace);

    /// A dock behind another tab is still visible to Qt, so the dock has to say.
    void setInSight(bool inSight);

protected:
    /// The document, its text or the palette has changed. Shows the selection too.
    virtual void refresh() = 0;
    virtual void showSelection() {}
    /// Has `refresh` called now or when the panel comes into sight.
    void invalidate();
    Workspace& workspace() const { return workspace_; }
    void changeEvent(QEvent* event) override;

private:
    Workspace& workspace_;
    bool inSight_ = false;
    bool stale_ = true;
};

} // namespace rootsig::ui
