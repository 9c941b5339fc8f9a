#pragma once

#include "widgets/panels/panel.h"
#include "widgets/structure/element_form.h"

class QToolButton;
class QVBoxLayout;

namespace rootsig::ui {

class PropertiesPanel : public Panel {
    Q_OBJECT

public:
    explicit PropertiesPanel(Workspace& workspace);

protected:
    void refresh() override;
    void showSelection() override { refresh(); }

private:
    /// Null if the elements have no fields to show.
    ElementForm* formFor(const Signature& signature, const Group& paths);
    void showOrigin(const FoundSignature& found, const ElementPath& path);

    QLabel* title_;
    QLabel* origin_;
    QToolButton* goToOrigin_;
    QLabel* unknowns_;
    QLabel* placeholder_;
    QVBoxLayout* forms_;
    /// Made when first needed, and kept: a form may be replaced by its own edit.
    std::map<FormShape, ElementForm*> made_;
    ElementForm* current_ = nullptr;
};

/// Puts the cursor on the selected element's text, in whichever file that is.
void revealSelection(Workspace& workspace);

} // namespace rootsig::ui
