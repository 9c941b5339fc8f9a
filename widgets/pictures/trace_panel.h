#pragma once

#include "widgets/pictures/picture_panel.h"

#include <QCheckBox>
#include <QLineEdit>

namespace rootsig::ui {

/// The path from the application to one register: the selected element's, a typed one, or a shader variable's.
class TracePanel : public PicturePanel {
    Q_OBJECT

public:
    explicit TracePanel(Workspace& workspace);

    void followSelection() { follow_->setChecked(true); }

protected:
    Result<picture::Scene> draw(const Signature& signature, const Remarks& remarks, double width) override;
    void showSelection() override { refresh(); }

private:
    void listVariables();
    void showRegister(const Binding& binding, uint32_t stage);
    void showSelectedRegister(const Signature& signature);
    Result<Variable> wanted(const Signature& signature);

    QComboBox* stage_ = stageBox("trace stage");
    QLineEdit* register_ = new QLineEdit;
    QComboBox* variable_ = new QComboBox;
    QCheckBox* follow_ = new QCheckBox(tr("Follow the selection"));
    QStringList variableLabels_;
    /// The element whose register is shown while following.
    ElementPath followed_;
};

} // namespace rootsig::ui
