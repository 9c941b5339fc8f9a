#pragma once

#include "widgets/common/controls.h"
#include "widgets/panels/panel.h"

namespace rootsig::ui {

/// The active document's problems, and those of the blob that it was read from.
std::vector<Diagnostic> problemsOf(const Document& document);

/// "scene.hlsl:4:10", without the folder.
QString shortPlace(const Place& place);

class ProblemsPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

    /// Goes to the next or previous problem after the one last gone to.
    void step(bool backwards);
    /// The selected row's; null if there is none.
    const Diagnostic* selectedProblem() const;

signals:
    void menuRequested(const rootsig::Diagnostic& problem, const QPoint& globalPosition);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    const Diagnostic& problemOf(const QTreeWidgetItem* item) const;
    void fitColumns();
    void goTo(QTreeWidgetItem* item);

    ListView* list_;
    std::vector<Diagnostic> problems_;
    QStringList shown_;
};

} // namespace rootsig::ui
