#pragma once

#include "widgets/common/controls.h"
#include "widgets/learn/text_page.h"
#include "widgets/panels/panel.h"

#include <QLineEdit>

namespace rootsig::ui {

/// A searchable index of the rules, above the page of the chosen one.
class RulesPanel : public Panel {
    Q_OBJECT

public:
    explicit RulesPanel(Workspace& workspace);

    void showRule(Rule rule);

protected:
    void refresh() override;

private:
    void fillIndex();
    void filterIndex(const QString& words);
    QString culpritsAsHtml() const;

    QLineEdit* search_ = new QLineEdit;
    ListView* index_ = new ListView({tr("Rule")}, 0);
    TextPage* page_ = new TextPage("rule page", tr("Rule page"));
};

} // namespace rootsig::ui
