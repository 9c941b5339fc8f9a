#include "app/studio/main_window.h"
#include "app/studio/single_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

int main(int argc, char** argv) {
#ifdef Q_OS_WIN
    // Qt 6.4 takes the system's dark palette only if asked.
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "windows:darkmode=2");
#endif
    const QApplication application(argc, argv);
    rootsig::ui::setUpApplication();
    QCommandLineParser parser;
    parser.setApplicationDescription("An editor for Direct3D 12 root signatures.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", "Signature text, HLSL, C++, compiled shaders, an LLVM module, the JSON form or a folder.",
        "[FILE[:LINE[:COLUMN]]...]");
    const QCommandLineOption newWindow("new-window", "Open another window, not a tab in the running one.");
    parser.addOption(newWindow);
    parser.process(application);

    rootsig::ui::SingleWindow single(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    if (!parser.isSet(newWindow) && single.handOver(parser.positionalArguments()))
        return 0;
    rootsig::ui::MainWindow window;
    QObject::connect(&single, &rootsig::ui::SingleWindow::received, &window, [&window](const QStringList& arguments) {
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
        window.files().openArguments(arguments);
    });
    window.show();
    window.start(parser.positionalArguments());
    return QApplication::exec();
}
