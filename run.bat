@echo off
rem Starts Hillock from this checkout, after setting up whatever is missing. Arguments are passed on.
setlocal
set python="%~dp0.venv\Scripts\python.exe"
if exist %python% goto start

for %%p in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" "python" "python3") do (
    set "python=%%~p"
    %%~p -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))" >nul 2>nul && goto start
)
echo Hillock needs Python 3.11 to 3.14. Install it from python.org, or with: winget install Python.Python.3.13 1>&2
if "%~1"=="" pause
exit /b 1

:start
%python% "%~dp0build\start.py" %*
set status=%errorlevel%
rem After a double-click the console would close on the message.
if not %status%==0 if "%~1"=="" pause
exit /b %status%
