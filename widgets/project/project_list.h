#pragma once

#include "widgets/common/controls.h"
#include "widgets/project/project_model.h"

namespace rootsig::ui {

/// Shows a project's rows, and keeps what is selected, unfolded and in sight while they change.
class ProjectList : public WithPlaceholder<QTreeView> {
    Q_OBJECT

public:
    explicit ProjectList(ProjectModel& model);

    /// Starts afresh, as for another project.
    void forget();
    /// The first signature, or with none the first shader; for a search, the first row that it found.
    void selectFirst();

signals:
    /// The user has gone to another row.
    void moved();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restore();
    void unfold();
    QModelIndex findCurrent() const;
    void fitColumns();

    ProjectModel& model_;
    /// What the user has folded or unfolded since the search last changed, by the groups' keys.
    std::map<std::string, bool> unfolded_;
    QString query_;
    /// The current row's group and name.
    std::string group_;
    std::optional<std::string> name_;
    int scrolled_ = 0;
    bool hasCopies_ = false;
    bool isRestoring_ = false;
};

} // namespace rootsig::ui
