#pragma once

#include "widgets/document/examples.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace rootsig::ui {

/// The ways to begin, the gallery of examples, and the recent files.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    /// `recentFiles` is asked whenever the page is shown, and gives the latest first.
    explicit WelcomePage(std::function<QStringList()> recentFiles);

signals:
    void openRequested();
    void folderRequested();
    void inspectRequested();
    void courseRequested();
    void exampleChosen(const rootsig::ui::Example& example);
    void fileChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addChoices(QBoxLayout* column);
    void addGallery(QBoxLayout* column);
    void listRecentFiles();

    std::function<QStringList()> recentFiles_;
    QWidget* recent_ = new QWidget;
};

} // namespace rootsig::ui
