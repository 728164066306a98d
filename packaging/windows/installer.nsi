; For one user, with no administrator. The history in %LOCALAPPDATA%\Detent is never touched.
Unicode true
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name Detent
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Detent"
!finalize '"${SIGN}" "%1"' = 0
!uninstfinalize '"${SIGN}" "%1"' = 0

!include MUI2.nsh
!define MUI_ICON detent.ico
!define MUI_UNICON detent.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\detent.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS start
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!define WINDOWS "Software\Microsoft\Windows\CurrentVersion"
!define LISTING "${WINDOWS}\Uninstall\Detent"
; This folder is on every user's PATH already, so the PATH itself need not be edited.
!define SHIM "$LOCALAPPDATA\Microsoft\WindowsApps\detent.cmd"

; A running daemon stores what it holds and stops. Its file can be deleted once it has.
!macro stop_and_delete
  FindWindow $0 DetentSession
  ${If} $0 <> 0
    SendMessage $0 ${WM_CLOSE} 0 0 /TIMEOUT=6000
  ${EndIf}
  ${For} $1 1 50
    Delete "$INSTDIR\detent.exe"
    Delete "$INSTDIR\detent.com"
    ${IfNot} ${FileExists} "$INSTDIR\detent.*"
      ${Break}
    ${EndIf}
    Sleep 200
  ${Next}
!macroend

Section
  !insertmacro stop_and_delete
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Detent.lnk" "$INSTDIR\detent.exe" start
  ${If} $INSTDIR == "$LOCALAPPDATA\Programs\Detent"
    CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
    FileOpen $0 "${SHIM}" w
    FileWrite $0 '@"%LOCALAPPDATA%\Programs\Detent\detent.com" %*$\r$\n'
    FileClose $0
  ${EndIf}
  WriteRegStr HKCU "${LISTING}" DisplayName Detent
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  !if "${HOMEPAGE}" != ""
    WriteRegStr HKCU "${LISTING}" URLInfoAbout "${HOMEPAGE}"
  !endif
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\detent.exe"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro stop_and_delete
  Delete "${SHIM}"
  Delete "$SMPROGRAMS\Detent.lnk"
  Delete "$INSTDIR\copyright.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir /r "$INSTDIR\docs"
  RMDir /r "$INSTDIR\licenses"
  RMDir "$INSTDIR"
  DeleteRegValue HKCU "${WINDOWS}\Run" Detent
  DeleteRegKey HKCU "${LISTING}"
  DeleteRegKey HKCU Software\Detent
SectionEnd
