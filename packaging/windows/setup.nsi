; A setup for one user, which needs no administrator. wrap_windows.py defines the names in capitals.
Unicode true
!ifndef NSIS_WIN32_MAKENSIS
  ; A wine without its 32-bit half can't start the usual kind. NSIS for Windows makes no other.
  Target amd64-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh

!define APP "$INSTDIR\${TITLE}.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "ZidaraVTT.Campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${COMMAND}"

Name "${TITLE}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "${TITLE} ${VERSION}"
VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "${TITLE}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${TITLE} setup"
VIAddVersionKey LegalCopyright "${AUTHORS}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${TITLE} ${VERSION} for you alone, and needs no administrator.$\n$\nIf you have an earlier version, it is replaced. Your campaigns and settings stay as they are."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${TITLE}. Your campaigns and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program can't be opened for writing, and must not lose its libraries in mid-game.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${TITLE} is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "${TITLE} is running, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RequireClosed
  !insertmacro WaitUntilClosed "${APP}"
  !insertmacro WaitUntilClosed "$INSTDIR\${COMMAND}.exe"
!macroend

; Only what the setup put there, since someone may keep a campaign beside the program.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\_internal\zidara_vtt\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${APP}"
  Delete "$INSTDIR\${COMMAND}.exe"
!macroend

; Tells Explorer that the file types and the PATH have changed.
!macro Announce
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Section
  !insertmacro RequireClosed
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${APP}"

  WriteRegStr HKCU "${CLASSES}\.zidara" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\.zidara" "Content Type" "${MIME_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "${TITLE} campaign"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${APP}" --desktop "%1"'

  WriteRegStr HKCU "${LISTING}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP},0"
  WriteRegStr HKCU "${LISTING}" Publisher "${AUTHORS}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  ExecWait '"${APP}" --user-path add'
  !insertmacro Announce
SectionEnd

Section Uninstall
  !insertmacro RequireClosed
  ExecWait '"${APP}" --user-path remove'
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${TITLE}.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.zidara" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.zidara"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro Announce
SectionEnd
