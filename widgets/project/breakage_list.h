#pragma once

#include "core/analysis/breakage.h"
#include "widgets/common/controls.h"

namespace rootsig::ui {

/// The shaders of a project that unsaved edits break. It shows only while a file that they share has such edits.
class BreakageList : public QWidget {
    Q_OBJECT

public:
    BreakageList();

    void showBreakage(const std::optional<Breakage>& breakage);

signals:
    /// What the edits break; empty if nothing.
    void verdictReached(const QString& verdict);
    void placeChosen(const rootsig::Place& place, const rootsig::Selection& selection);

private:
    void goTo(const QTreeWidgetItem* item);

    std::vector<BrokenShader> shaders_;
    QLabel* verdict_ = plainLabel();
    ListView* list_;
};

} // namespace rootsig::ui
