@echo off
rem Offers the pushturn.exe beside this file for .sok, .xsb, .slc and .json files, to this user alone.
rem It takes no file type from another program. "associate /remove" undoes it.
setlocal
set "classes=HKCU\Software\Classes"
set "kind=pushturn.puzzle"
set "program=%~dp0pushturn.exe"
rem Expanded late, an ampersand in the path stays text.
setlocal EnableDelayedExpansion

if /i "%~1"=="/remove" goto remove
reg add "%classes%\%kind%" /ve /d "pushturn puzzle" /f >nul || goto end
reg add "%classes%\%kind%\DefaultIcon" /ve /d "!program!,0" /f >nul
reg add "%classes%\%kind%\shell\open\command" /ve /d "\"!program!\" \"%%1\"" /f >nul || goto end
for %%e in (sok xsb slc json) do reg add "%classes%\.%%e\OpenWithProgids" /v %kind% /d "" /f >nul
echo pushturn is now listed under "Open with".
goto end

:remove
reg delete "%classes%\%kind%" /f >nul 2>nul
for %%e in (sok xsb slc json) do reg delete "%classes%\.%%e\OpenWithProgids" /v %kind% /f >nul 2>nul
echo pushturn is no longer listed.

:end
pause
