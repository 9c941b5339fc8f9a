#pragma once

#include "widgets/learn/text_page.h"
#include "widgets/panels/panel.h"

namespace rootsig::ui {

/// The selected element, or else the whole signature, in plain words.
class ExplainPanel : public Panel {
    Q_OBJECT

public:
    explicit ExplainPanel(Workspace& workspace);

signals:
    void ruleRequested(rootsig::Rule rule);

protected:
    void refresh() override;
    void showSelection() override;

private:
    TextPage* page_ = new TextPage("explanation", tr("Explanation"));
};

} // namespace rootsig::ui
